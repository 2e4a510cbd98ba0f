find_package(CLI11 REQUIRED)

# `bunker example` prints the files of cases/, so that an installed program needs none of them.
set(cases ${PROJECT_SOURCE_DIR}/cases)
file(GLOB_RECURSE case_files CONFIGURE_DEPENDS RELATIVE ${cases} ${cases}/*.yaml)
set(rows "")
foreach(case_file IN LISTS case_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${cases}/${case_file})
  file(READ ${cases}/${case_file} text)
  string(REGEX REPLACE "\\.yaml$" "" name ${case_file})
  string(APPEND rows "      {\"${name}\", R\"yaml(${text})yaml\"},\n")
endforeach()
configure_file(built_in_cases.cpp.in built_in_cases.cpp @ONLY)

add_executable(bunker
  bed_summary.cpp
  calibrate_command.cpp
  calibration_report.cpp
  case_source.cpp
  compare_command.cpp
  completion.cpp
  console.cpp
  devices_command.cpp
  example_command.cpp
  findings_json.cpp
  findings_text.cpp
  flight_commands.cpp
  flight_summary.cpp
  kinds.cpp
  main.cpp
  options.cpp
  outline_command.cpp
  outline_report.cpp
  outline_section.cpp
  phrases.cpp
  progress_bar.cpp
  run_checkpoints.cpp
  run_report.cpp
  scene_commands.cpp
  scene_summary.cpp
  schema.cpp
  shot_check_command.cpp
  shot_run_command.cpp
  shot_show_command.cpp
  shot_summary.cpp
  signals.cpp
  solid_report.cpp
  study_command.cpp
  study_size.cpp
  value_schema.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/built_in_cases.cpp)
target_link_libraries(bunker PRIVATE bunker_calibration CLI11::CLI11)
# Nothing here is on a hot path, and CLI11 and the JSON library are slow to optimise.
target_compile_options(bunker PRIVATE -O0)
set_target_properties(bunker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
