add_library(bunker_cuda no_toolkit.cpp)
target_link_libraries(bunker_cuda PUBLIC bunker_engine)
