bunker_test(scene_test SOURCES host_test.cpp mechanics_test.cpp LIBRARIES bunker_scene)
