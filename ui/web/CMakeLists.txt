find_package(PkgConfig REQUIRED)
pkg_check_modules(HarfBuzzSubset REQUIRED IMPORTED_TARGET harfbuzz-subset)

qt_add_resources(web_resources ${PROJECT_SOURCE_DIR}/resources/web/web.qrc)
lanescope_layer(web
    SOURCES
        document.cpp font_subsets.cpp site.cpp web_page.cpp
        data/boards.cpp data/buffers.cpp data/chapter.cpp data/chart_image.cpp data/film.cpp data/forms.cpp
        data/inquiries.cpp data/pool.cpp data/prose.cpp data/run_panels.cpp data/side.cpp
        ${web_resources}
    PUBLIC lanescope_slides
    PRIVATE lanescope_panels PkgConfig::HarfBuzzSubset)
