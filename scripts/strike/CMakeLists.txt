add_executable(strike lammps_input.cpp main.cpp)
target_link_libraries(strike PRIVATE bunker_shot)
