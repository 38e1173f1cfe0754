lanescope_layer(exercise
    SOURCES budget.cpp claims.cpp departures.cpp grade_table.cpp judge.cpp redaction.cpp score.cpp singled_out.cpp
        spending.cpp submissions.cpp
    PUBLIC lanescope_engine
    PRIVATE ${CSV_LIBRARY})
