lanescope_layer(analysis HOT
    SOURCES checker.cpp contributions.cpp dropped_input.cpp flow_graph.cpp lineage.cpp phrases.cpp
        cause/wrong_values.cpp cause/differences.cpp cause/likeness.cpp cause/mishaps.cpp cause/regions.cpp
        cause/trail.cpp cause/untouched.cpp
        cost/cost.cpp cost/requests.cpp cost/turns.cpp
        debug/arithmetic.cpp debug/breakpoints.cpp debug/builtins.cpp debug/evaluator.cpp debug/evaluator_memory.cpp
        debug/formula.cpp debug/line_values.cpp debug/names.cpp debug/operand.cpp
        inquiry/account.cpp inquiry/inquiry.cpp inquiry/search.cpp
        check/access_checker.cpp check/byte_bits.cpp check/clock.cpp check/group_checker.cpp check/pass_checker.cpp
        check/meeting_reports.cpp check/reporter.cpp check/shadow.cpp check/shared_memory.cpp
        check/race/barrier_gaps.cpp check/race/handover.cpp check/race/happens_before.cpp check/race/interval.cpp
        check/race/race_causes.cpp check/race/race_remedy.cpp check/race/race_report.cpp check/race/suppliers.cpp
        check/race/sync_graph.cpp
        check/access_reports.cpp check/carried_values.cpp check/consequences.cpp check/cuda_meetings.cpp check/lanes.cpp
        check/image_reports.cpp check/overruns.cpp check/undefined_reports.cpp
    PUBLIC lanescope_recording)
