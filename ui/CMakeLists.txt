find_package(QCustomPlotQt6 REQUIRED)

drover_layer(drover_ui)
set_target_properties(drover_ui PROPERTIES AUTOMOC ON)
target_link_libraries(drover_ui PUBLIC drover_analysis Qt6::Widgets
    PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::Svg Qt6::PrintSupport)
target_compile_definitions(drover_ui PUBLIC QT_NO_EMIT) # TBB's headers use the word
target_precompile_headers(drover_ui PRIVATE <QAction> <QBoxLayout> <QLabel> <QPainter> <QPushButton>)
