find_package(QCustomPlotQt6 REQUIRED)

drover_layer(drover_ui)
set_target_properties(drover_ui PROPERTIES AUTOMOC ON)
target_link_libraries(drover_ui PUBLIC drover_analysis Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg Qt6::PrintSupport)
target_compile_definitions(drover_ui PUBLIC QT_NO_EMIT) # TBB's headers use the word
target_precompile_headers(drover_ui PRIVATE <QAction> <QBoxLayout> <QLabel> <QPainter> <QPushButton>)

# The manual that Help opens, and the icon. In a target of their own, so that a change to a page rebuilds nothing else.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
file(CONFIGURE OUTPUT no_code.cpp CONTENT "") # a library needs a source
add_library(drover_manual STATIC ${CMAKE_CURRENT_BINARY_DIR}/no_code.cpp)
target_link_libraries(drover_manual PRIVATE Qt6::Core)
qt_add_resources(drover_manual manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/resources/drover.png ${pages})
target_link_libraries(drover_ui PUBLIC drover_manual)
