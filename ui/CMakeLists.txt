add_subdirectory(theme)
add_subdirectory(cursor)
