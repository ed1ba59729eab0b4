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
