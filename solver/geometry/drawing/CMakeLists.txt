find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)

add_library(bunker_drawing
  chains.cpp csv.cpp csv_rows.cpp csv_summaries.cpp curls.cpp curves.cpp drawing.cpp
  drawing_file.cpp dxf.cpp dxf_groups.cpp dxf_shapes.cpp export.cpp layers.cpp picture.cpp
  profile.cpp sketch.cpp svg.cpp svg_path.cpp svg_values.cpp text.cpp)
target_link_libraries(bunker_drawing PUBLIC bunker_geometry
                      PRIVATE fmt::fmt pugixml::pugixml)
