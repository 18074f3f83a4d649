find_package(Eigen3 3.4 REQUIRED NO_MODULE)

drover_layer(drover_analysis)
target_link_libraries(drover_analysis PUBLIC drover_core nlohmann_json::nlohmann_json
    PRIVATE Boost::headers Eigen3::Eigen)
target_compile_definitions(drover_analysis PRIVATE DROVER_VERSION="${PROJECT_VERSION}")
