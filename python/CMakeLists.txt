# Only pip comes here, through pyproject.toml.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS core.cpp)
target_link_libraries(_core PRIVATE pegs_commands)
pegs_compile(_core COLD)
install(TARGETS _core DESTINATION pegs COMPONENT python)
