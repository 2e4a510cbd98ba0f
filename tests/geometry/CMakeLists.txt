bunker_test(geometry_test SOURCES drawing_test.cpp portable_math_test.cpp wedge_test.cpp
            LIBRARIES bunker_drawing)
