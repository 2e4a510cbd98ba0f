add_library(bunker_engine outline_tables.cpp state.cpp)
target_link_libraries(bunker_engine PUBLIC bunker_options)
