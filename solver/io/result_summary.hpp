// The part of a result file that is both written and read.
#pragma once

#include "solver/io/hdf5_file.hpp"
#include "solver/shot/shot_result.hpp"

namespace bunker {

void write_summary(Hdf5Group& file, const ShotResult& result);
ShotResult read_summary(const Hdf5Group& file);

void write_point(Hdf5Group& file, const std::string& name, const Point& point,
                 std::string_view units);
void write_points(Hdf5Group& file, const std::string& name, const std::vector<Point>& points,
                  std::string_view units);

}  // namespace bunker
