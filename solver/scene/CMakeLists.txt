add_library(bunker_scene
  backend.cpp batch.cpp body_contact.cpp budget.cpp host.cpp material.cpp rigid_body.cpp
  overlaps.cpp run_record.cpp sand_material.cpp scene_bounds.cpp scene_builder.cpp scene_parts.cpp
  scene_plan.cpp scene_run.cpp scene_speeds.cpp simulation.cpp snapshot.cpp surfaces.cpp units.cpp
  world_builder.cpp)
target_link_libraries(bunker_scene PUBLIC bunker_sand bunker_cpu bunker_cuda)
