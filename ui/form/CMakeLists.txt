lanescope_layer(form MOC
    SOURCES buffers_section.cpp form_section.cpp launch_form.cpp passes_section.cpp program_section.cpp
        reference_section.cpp
    PUBLIC lanescope_controls lanescope_session
    PRIVATE lanescope_editor)
