# One libFuzzer program for each NAME_fuzz.cpp. `./dev fuzz` builds and runs them.
file(GLOB targets CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS targets)
    get_filename_component(name ${source} NAME_WE)
    if(DROVER_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source}) # so that every build compiles it, and the lint sees it
    endif()
    target_link_libraries(${name} PRIVATE drover_analysis)
endforeach()
