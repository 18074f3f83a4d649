find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
pybind11_add_module(drover_python NO_EXTRAS ${sources})
drover_by_folder(drover_python ${sources})
target_link_libraries(drover_python PRIVATE drover_commands)

# The package is put together in build/python, where the tests and `./dev python` find it.
set(package ${PROJECT_BINARY_DIR}/python/drover)
set_target_properties(drover_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/drover drover/*.py drover/*.pyi drover/py.typed)
foreach(script IN LISTS scripts)
    configure_file(drover/${script} ${package}/${script} COPYONLY)
endforeach()

set(DROVER_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python package is installed, below the prefix")
list(TRANSFORM scripts PREPEND drover/)
install(TARGETS drover_python DESTINATION ${DROVER_PYTHON_DIR}/drover COMPONENT python)
install(FILES ${scripts} DESTINATION ${DROVER_PYTHON_DIR}/drover COMPONENT python)
