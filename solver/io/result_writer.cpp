#include <functional>
#include <optional>

#include "solver/io/case_text.hpp"
#include "solver/io/frame_writer.hpp"
#include "solver/io/result_file.hpp"
#include "solver/io/result_summary.hpp"
#include "solver/io/result_words.hpp"
#include "solver/io/version.hpp"
#include "solver/io/xdmf.hpp"

namespace bunker {
namespace {

/// Writes the fields of `rows` as datasets under one group.
template <class Row>
struct Columns {
  Hdf5Group& file;
  std::string group;
  const std::vector<Row>& rows;

  void add(const char* name, double Row::*field, const char* units, double unit_in_si = 1) const {
    std::vector<double> values;
    values.reserve(rows.size());
    for (const Row& row : rows) values.push_back(row.*field / unit_in_si);
    file.write_array<double>(group + name, values, {values.size()}, units);
  }

  void add(const char* name, Point Row::*field, const char* units) const {
    std::vector<Point> values;
    values.reserve(rows.size());
    for (const Row& row : rows) values.push_back(row.*field);
    write_points(file, group + name, values, units);
  }
};

template <class Row>
void write_placements(Hdf5Group& file, const std::string& group, const std::vector<Row>& rows) {
  Columns<Row>{file, group, rows}.add("time", &Row::time, "s");
  std::vector<Placement> placements;
  placements.reserve(rows.size());
  for (const Row& row : rows) placements.push_back(row.placement);
  const Columns<Placement> columns{file, group, placements};
  columns.add("head/position", &Placement::edge, "m");
  columns.add("head/turn", &Placement::turn, "deg", kDegree);
  columns.add("ball/position", &Placement::ball, "m");
  columns.add("ball/turn", &Placement::ball_turn, "deg", kDegree);
}

void write_histories(Hdf5Group& file, const ShotResult& result) {
  write_placements(file, "history/", result.motion);
  const Columns<MotionSample> motion{file, "history/", result.motion};
  motion.add("head/angle", &MotionSample::head_angle, "deg", kDegree);
  motion.add("head/speed", &MotionSample::head_speed, "m/s");
  motion.add("head/lift", &MotionSample::head_lift, "m");
  motion.add("head/force", &MotionSample::head_force, "N");
  motion.add("head/moment", &MotionSample::head_moment, "N m");
  motion.add("ball/velocity", &MotionSample::ball_velocity, "m/s");
  motion.add("ball/spin", &MotionSample::ball_spin, "rpm", kRpm);
  const Columns<EnergySample> energy{file, "history/energy/", result.energy};
  energy.add("time", &EnergySample::time, "s");
  energy.add("head_work", &EnergySample::head_work, "J");
  energy.add("sand_kinetic", &EnergySample::sand_kinetic, "J");
  energy.add("ball_kinetic", &EnergySample::ball_kinetic, "J");
  energy.add("potential", &EnergySample::potential, "J");
  energy.add("spring", &EnergySample::spring, "J");
  energy.add("dissipated", &EnergySample::dissipated, "J");
}

void write_wedge(Hdf5Group& file, const ShotResult& result) {
  const WedgeOutline& outline = result.outline;
  std::vector<std::int32_t> parts;
  parts.reserve(outline.parts.size());
  for (const Part part : outline.parts) parts.push_back(static_cast<std::int32_t>(part));
  write_points(file, "wedge/outline", outline.points, "m");
  file.write_array<std::int32_t>("wedge/part", parts, {parts.size()}, "1");
  file.write_number("wedge/loft", outline.loft / kDegree, "deg");
  file.write_number("wedge/bounce", outline.bounce / kDegree, "deg");
  write_points(file, "impulse/along_outline", result.impulse.along_outline, "N s");
}

void write_setup(Hdf5Group& file, const ShotPlan& plan) {
  const ShotCase& shot = plan.shot;
  file.set_attribute("format_version", kResultFormatVersion);
  file.set_attribute("physics_version", kPhysicsVersion);
  file.set_attribute("kind", "shot");
  file.set_attribute("program_version", program_version());
  file.set_attribute("commit", program_commit());
  file.set_attribute("name", shot.name);
  file.write_text("case", resolved_yaml(shot));
  file.write_number("setup/box_length", plan.box.length, "m");
  file.write_number("setup/box_height", shot.box.height, "m");
  file.write_number("setup/sand_depth", shot.sand.depth, "m");
  file.write_number("setup/grain_diameter", shot.sand.diameter, "m");
  file.write_number("setup/ball_diameter", shot.ball.diameter, "m");
  file.write_number("setup/blade_length", shot.wedge.blade_length, "m");
  file.write_number("setup/swing_radius", shot.swing.radius, "m");
  write_point(file, "setup/ball_centre", plan.ball_centre, "m");
  write_point(file, "setup/pivot", plan.arc.pivot, "m");
}

void writing(const std::filesystem::path& file, const std::function<void()>& work) {
  try {
    work();
  } catch (const Hdf5Error& error) {
    throw std::runtime_error(file.string() + ": cannot be written: " + error.what());
  }
}

}  // namespace

struct ResultWriter::Files {
  std::filesystem::path target;
  Overwrite overwrite;
  double ball_diameter;
  PartialFile partial{target, overwrite};
  std::optional<PartialFile> xdmf;
  Hdf5Group file = Hdf5Group::create_file(partial.path());
  std::vector<StoredFrame> frames;

  /// One that an earlier run left for the same result holds nothing of the user's.
  Overwrite xdmf_overwrite() const { return has_own_xdmf(target) ? Overwrite::kYes : overwrite; }
};

ResultWriter::ResultWriter(const std::filesystem::path& file, const ShotPlan& plan,
                           Overwrite overwrite) {
  writing(file, [&] {
    files_.reset(new Files{file, overwrite, plan.shot.ball.diameter});
    if (plan.shot.output.frames > 0)
      files_->xdmf.emplace(xdmf_path(file), files_->xdmf_overwrite());
    write_setup(files_->file, plan);
  });
}

ResultWriter::~ResultWriter() = default;

void ResultWriter::add_frame(const Frame& frame) {
  writing(files_->target, [&] { append_frame(files_->file, frame, files_->frames); });
}

void ResultWriter::finish(const ShotResult& result) {
  Files& files = *files_;
  std::string xdmf;
  writing(files.target, [&] {
    write_summary(files.file, result);
    write_wedge(files.file, result);
    write_histories(files.file, result);
    files.file.set_attribute("frames", std::ssize(files.frames));
    if (!files.frames.empty()) {
      index_frames(files.file, files.frames);
      write_placements(files.file, "frames/", files.frames);
      xdmf = write_xdmf_group(files.file, files.target, files.frames, result.outline,
                              files.ball_diameter);
    }
    files.file.close();
  });
  if (files.xdmf) files.xdmf->write(xdmf);
  files.partial.publish(result.status == RunStatus::kComplete ? files.overwrite : Overwrite::kNo);
  if (files.xdmf && !xdmf.empty()) {
    files.xdmf->publish(files.xdmf_overwrite());
  } else if (has_own_xdmf(files.target)) {
    std::filesystem::remove(xdmf_path(files.target));  // it points at frames that are gone
  }
}

}  // namespace bunker
