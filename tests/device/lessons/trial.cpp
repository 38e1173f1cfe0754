#include "tests/device/lessons/trial.h"

#include "tests/device/lessons/structured_oracle.h"

#include <algorithm>
#include <cmath>

namespace lanescope::oracle {
namespace {

std::size_t drawGroupSize(const std::string& lesson, std::mt19937& random, std::size_t largest) {
    if (lesson == "basics/ndrange") {
        return 1 + random() % 4;
    }
    for (const auto* anySize : {"odd-halving",
                                "hillis-steele",
                                "/global",
                                "scan/one-group",
                                "look-back",
                                "in-place",
                                "compact/atomic",
                                "histogram",
                                "map",
                                "odd-size",
                                "any-size",
                                "rotate",
                                "stencil",
                                "exercise/grid-stride",
                                "inclusive-scan",
                                "multi-group-scan",
                                "coalescing",
                                "merge",
                                "spmv",
                                "bfs"}) {
        if (lesson.find(anySize) != std::string::npos) {
            return 2 + random() % (largest - 1);
        }
    }
    return std::size_t{2} << random() % static_cast<std::size_t>(std::log2(largest));
}

bool makesSense(const Trial& trial) {
    const bool bitwise = trial.is("op", "and") || trial.is("op", "or") || trial.is("op", "xor");
    const bool root = trial.is("function", "sqrt") || trial.is("function", "inverse_sqrt");
    return isFloating(trial.type()) ? !bitwise : !root;
}

/// Small enough for no sum to overflow or round.
std::int64_t drawStructured(const Trial& trial, std::size_t length, std::mt19937& random) {
    const auto below = [&](std::size_t count) { return static_cast<std::int64_t>(random() % count); };
    if (trial.lesson.starts_with("graph/")) {
        return below(length / 3 + 2);
    }
    if (trial.lesson.starts_with("image/")) {
        return below(256);
    }
    if (trial.lesson.starts_with("sparse/") && below(3) != 0) {
        return 0;
    }
    // A softmax that takes off less than the maximum overflows on the few large values.
    return below(100) - (isSigned(trial.type()) || isFloating(trial.type()) ? 50 : 0) +
           (trial.lesson == "reduce/softmax" && below(8) == 0 ? 200 : 0);
}

} // namespace

ScalarType Trial::type() const {
    return scalarTypeNamed(parameters.contains("type") ? parameters.at("type") : "").value_or(ScalarType::Int);
}

std::size_t Trial::number(const std::string& name) const {
    return std::stoul(parameters.at(name));
}

bool Trial::is(const std::string& name, const std::string& value) const {
    return parameters.contains(name) && parameters.at(name) == value;
}

std::size_t Trial::groupSide() const {
    return parameters.contains("tile") ? number("tile") : parameters.contains("group_size") ? number("group_size") : 16;
}

std::size_t Trial::valuesForEach() const {
    if (parameters.contains("columns")) {
        return number("columns");
    }
    return is("numbers", "complex") || lesson.starts_with("graph/") ? 2 : 1;
}

Trial Trial::spelledOut() const {
    static const std::map<std::string, std::pair<std::string, std::string>> builtIn{
        {"pitfall/in-place-scan-fixed", {"mode", "inclusive"}}, {"pitfall/wrong-identity-fixed", {"op", "min"}},
        {"exercise/guarded-map", {"function", "square"}},       {"exercise/grid-stride", {"function", "triple"}},
        {"exercise/inclusive-scan", {"mode", "inclusive"}},     {"exercise/work-efficient-scan", {"mode", "exclusive"}},
        {"exercise/multi-group-scan", {"mode", "exclusive"}}};
    Trial trial = *this;
    if (const auto choice = builtIn.find(lesson); choice != builtIn.end()) {
        trial.parameters.insert(choice->second);
    }
    return trial;
}

std::vector<std::string> correctLessons() {
    std::vector<std::string> ids;
    for (const auto& lesson : catalogue()) {
        if (lesson.twin.empty()) {
            ids.push_back(lesson.id);
        }
    }
    return ids;
}

std::string testName(std::string lesson) {
    std::ranges::replace_if(
        lesson, [](char letter) { return letter == '/' || letter == '-'; }, '_');
    return lesson;
}

Trial drawTrial(const Experiment& lesson, std::mt19937& random, std::size_t largestGroup) {
    static const std::map<std::string, std::vector<int>> counts{
        {"bins", {1, 5, 100}},    {"group_count", {1, 3, 40}}, {"final_group_size", {1, 4, 32}},
        {"offset", {0, 1, 5}},    {"increment", {1, 2, 3}},    {"per_item", {1, 3, 16}},
        {"patience", {0, 1, 64}}, {"banks", {4, 32}},          {"across", {1, 2, 3}},
        {"runs", {1, 2}},         {"window", {1, 3, 64}},      {"copies", {1, 3, 8}},
        {"tile", {3, 4}},         {"columns", {1, 7, 13}},     {"N", {1, 6, 13}},
        {"block", {2, 3}},        {"radius", {1, 2, 5}},       {"sweeps", {1, 2, 3}},
        {"stride", {1, 3, 8}},    {"start", {0, 1, 3}}};
    Trial trial{lesson.id, {}};
    do {
        for (const auto& parameter : lesson.parameters) {
            auto& value = trial.parameters[parameter.name] = parameter.defaultValue;
            if (parameter.kind == Parameter::Kind::Choice) {
                value = parameter.choices[random() % parameter.choices.size()];
            } else if (const auto listed = counts.find(parameter.name); listed != counts.end()) {
                value = std::to_string(listed->second[random() % listed->second.size()]);
            } else if (parameter.name == "keep") {
                value = "x < 50";
            } else if (parameter.name == "weights") {
                // No mirror image of it is the same.
                value = "1 -2 3 5 7 -4 2 6 -1 4 8";
            } else if (parameter.name == "group_size") {
                value = std::to_string(drawGroupSize(lesson.id, random, largestGroup));
            }
        }
        if (lesson.id.starts_with("transpose/") && trial.parameters.contains("tile") && trial.is("columns", "13") &&
            random() % 2 == 0) {
            // More cells than a group has work-items.
            trial.parameters["tile"] = "20";
        }
    } while (!makesSense(trial));
    return trial;
}

Scalars drawInput(const Trial& trial, std::size_t length, std::mt19937& random) {
    const auto type = trial.type();
    const bool isMap = trial.spelledOut().parameters.contains("function");
    const auto below = [&](std::size_t count) { return static_cast<std::int64_t>(random() % count); };
    const auto draw = [&]() -> std::int64_t {
        if (isStructured(trial)) {
            return drawStructured(trial, length, random);
        }
        if (trial.parameters.contains("bins")) {
            return below(trial.number("bins"));
        }
        if (trial.parameters.contains("keep") || trial.lesson == "reduce/argmax") {
            return below(120) - (isSigned(type) ? 10 : 0);
        }
        if (isMap) {
            return 1 + below(11);
        }
        if (trial.lesson == "compact/radix-sort" && length > 20) {
            // Every bit costs a scan, so only short inputs use them all.
            return below(32);
        }
        if (!isFloating(type)) {
            // An odd factor keeps a product from ending at zero.
            return std::uniform_int_distribution<std::int64_t>(INT64_MIN)(random) | (trial.is("op", "product") ? 1 : 0);
        }
        if (trial.is("op", "product")) {
            return (below(length) == 0 ? 2 : 1) * (below(2) * 2 - 1);
        }
        return type == ScalarType::Half && below(length) >= 100 ? 0 : below(11) - 5;
    };
    Scalars values(length);
    std::ranges::generate(values, [&] { return Scalar::fromInteger(type, draw()); });
    return values;
}

} // namespace lanescope::oracle
