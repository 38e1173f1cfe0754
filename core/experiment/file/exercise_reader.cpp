#include "core/experiment/file/exercise_reader.h"

namespace lanescope::spec {
namespace {

Cases readCases(const toml::node& node) {
    TomlTable table(node, "a case", "size");
    for (const char* generating : {"size", "seed", "pattern", "range"}) {
        table.exclusive({"values", generating});
    }
    const auto values = table.values("values");
    Cases cases{.sizes = table.texts("size", 1),
                .seeds = table.texts("seed", 1),
                .pattern = table.text("pattern"),
                .range = table.texts("range", 2, 2),
                .values = {values.begin(), values.end()},
                .parameters = table.bindings("set"),
                .weight = table.text("weight"),
                .place = table.place()};
    table.finish();
    if (cases.sizes.empty() && cases.values.empty()) {
        refuse(table.place(), "A case needs a size or values.");
    }
    return cases;
}

Budget readBudget(const toml::node& node) {
    TomlTable table(node, "a budget");
    Budget budget{table.required("measure"), table.required("at_most"), table.text("when"), table.text("text").text,
                  table.text("penalty")};
    table.finish();
    return budget;
}

} // namespace

Exercise readExercise(const toml::node& node, const FileLocator& files) {
    TomlTable table(node, "the exercise");
    Exercise exercise{table.required("task").text, table.text("hint").text, files.locate(table.required("starter"))};
    if (const auto solution = table.text("solution"); !solution.empty()) {
        exercise.solution = files.confine(solution);
    }
    exercise.points = table.text("points");
    for (const auto* entry : table.nodes("case")) {
        exercise.cases.push_back(readCases(*entry));
    }
    for (const auto* entry : table.nodes("budget")) {
        exercise.budgets.push_back(readBudget(*entry));
    }
    table.finish();
    return exercise;
}

} // namespace lanescope::spec
