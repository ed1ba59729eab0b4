find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg GLOBAL)

tempera_layer(jobs PUBLIC formats Qt6::Core)
tempera_layer(figure PUBLIC Qt6::Widgets PRIVATE Qt6::Charts)
tempera_layer(panels PUBLIC figure kinds)
tempera_layer(export PUBLIC panels jobs PRIVATE Qt6::Svg)
tempera_layer(workspace PUBLIC export lessons)
tempera_layer(widgets PUBLIC workspace Qt6::Svg)
tempera_layer(dialogs PUBLIC widgets)
tempera_layer(teaching PUBLIC widgets)
tempera_layer(window PUBLIC dialogs teaching)

set_target_properties(jobs export workspace widgets dialogs teaching window PROPERTIES AUTOMOC ON)
file(GLOB look CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg
     ${PROJECT_SOURCE_DIR}/resources/*.qss)
qt_add_resources(widgets look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${look})

# Parsing Qt takes longer than compiling what uses it.
target_precompile_headers(figure PRIVATE <QPainter> <QPainterPath> <functional> <variant>)
target_precompile_headers(panels PRIVATE <QString> <QRectF> <functional> <variant> <filesystem>)
target_precompile_headers(export PRIVATE <QtGui> <filesystem> <variant>)
target_precompile_headers(widgets PRIVATE <QtWidgets> <filesystem> <future> <thread> <variant>)
foreach(layer dialogs teaching window)
    target_precompile_headers(${layer} REUSE_FROM widgets)
endforeach()
