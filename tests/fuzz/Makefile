# For scripts/fuzz, from the project's root. Only the parsers are built again, with clang's
# instruments; what they call comes from the libraries of the ordinary build.
BUILD ?= build
CLANG ?= clang++
out := $(BUILD)/fuzz

io := csv_numbers csv_table input_error mesh_text moment_key outline_keys quantity scene_reader \
  settings sieve_names sieve_table spelling sphere_table study_choices study_reader study_slurm \
  text_file unknown_key vector_keys yaml_tree yaml_values
# No parser needs a GPU, so the stand-in for the CUDA engine is linked whether or not that was built.
sources := $(io:%=solver/io/%.cpp) kernels/cuda/no_toolkit.cpp \
  $(addprefix solver/calibration/,calibration_reader.cpp fitted_key.cpp measured_shots.cpp) \
  $(filter-out %/export.cpp %/picture.cpp,$(wildcard solver/geometry/drawing/*.cpp))
objects := $(sources:%.cpp=$(out)/%.o)
ordinary := $(shell find $(BUILD)/solver $(BUILD)/kernels -name 'libbunker_*.a' ! -name '*_cuda.a')

flags := -std=c++20 -O1 -gline-tables-only -I. -DFMT_SHARED -D_GLIBCXX_ASSERTIONS \
  -ffp-contract=off -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr \
  -fno-sanitize-recover=all
compile = $(CLANG) $(flags) -include-pch $(out)/precompiled.pch -MMD -MP -c $< -o $@

$(out)/precompiled.pch: tests/fuzz/precompiled.hpp
	mkdir -p $(@D)
	$(CLANG) $(flags) -fpch-instantiate-templates -x c++-header $< -o $@

$(out)/%.o: %.cpp $(out)/precompiled.pch
	mkdir -p $(@D)
	$(compile)

drawings := $(patsubst %,$(out)/tests/fuzz/%.o,csv dxf svg)
$(drawings): $(out)/tests/fuzz/%.o: tests/fuzz/drawing.cpp $(out)/precompiled.pch
	mkdir -p $(@D)
	$(compile) -DFILE_NAME='"input.$*"'

$(out)/parsers.a: $(objects)
	rm -f $@
	ar rcs $@ $^

$(out)/fuzz_%: $(out)/tests/fuzz/%.o $(out)/parsers.a $(ordinary)
	$(CLANG) $(flags) $< -Wl,--start-group $(out)/parsers.a $(ordinary) -Wl,--end-group \
	  -Wl,--as-needed -lassimp -lfmt -lhwy -lpugixml -lyaml-cpp -o $@

.SECONDARY:
-include $(objects:.o=.d) $(wildcard $(out)/tests/fuzz/*.d)
