# What a desktop needs to know about the program, generated from what the top CMakeLists.txt declares.
set(LANESCOPE_RECORDING_TYPE application/x-${PROJECT_NAME}-recording)

function(lanescope_install_generated template destination)
    cmake_path(GET destination FILENAME name)
    cmake_path(GET destination PARENT_PATH folder)
    configure_file(resources/desktop/${template} desktop/${name} @ONLY NO_SOURCE_PERMISSIONS)
    install(FILES ${PROJECT_BINARY_DIR}/desktop/${name} DESTINATION ${folder})
endfunction()

# Desktops find a window's entry by the name of its program.
lanescope_install_generated(entry.desktop.in share/applications/${PROJECT_NAME}.desktop)
lanescope_install_generated(metainfo.xml.in share/metainfo/${LANESCOPE_ID}.metainfo.xml)
lanescope_install_generated(mime.xml.in share/mime/packages/${PROJECT_NAME}.xml)
lanescope_install_generated(manual.1.in share/man/man1/${PROJECT_NAME}.1)
install(FILES resources/icons/${PROJECT_NAME}.svg DESTINATION share/icons/hicolor/scalable/apps)

install(FILES CHANGELOG.md LICENSE DESTINATION share/doc/${PROJECT_NAME})
install(DIRECTORY docs/ DESTINATION share/doc/${PROJECT_NAME})
