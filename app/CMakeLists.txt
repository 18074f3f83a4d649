file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
find_package(CLI11 REQUIRED)
add_executable(drover ${sources})
drover_by_folder(drover ${sources})
target_link_libraries(drover PRIVATE drover_ui CLI11::CLI11)

