#include "core/base/files_read.h"
#include "core/data/number_text.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/toml_table.h"
#include "core/experiment/lessons.h"
#include "core/lecture/lecture.h"
#include "core/program/schedule_words.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

using spec::Text;
using spec::TomlTable;

std::uint64_t countIn(const Text& text, const char* key, std::uint64_t least, std::uint64_t most) {
    const auto [count, misfit] = parseNumber(ScalarType::ULong, text.text);
    if (misfit != Misfit::None || count.bits < least || count.bits > most) {
        refuse(text.place, fmt::format("{} takes a whole number from {} to {}, and not {}.", key, least, most,
                                       quoteText(text.text)));
    }
    return count.bits;
}

/// Zero if it is left out.
std::uint32_t ordinalAt(TomlTable& table, const char* key, std::uint32_t most = 1'000'000) {
    const Text text = table.text(key);
    return text.empty() ? 0 : static_cast<std::uint32_t>(countIn(text, key, 1, most));
}

/// Empty if it is left out.
std::string wordAt(TomlTable& table, const char* key, std::span<const std::string_view> words) {
    const Text word = table.text(key);
    if (!word.empty() && std::ranges::count(words, word.text) == 0) {
        refuse(word.place,
               fmt::format("{} is one of {}, and not {}.", key, fmt::join(words, ", "), quoteText(word.text)));
    }
    return word.text;
}

/// Gives the place of a word to the error of looking it up.
template <class Find>
auto lookUp(const Text& word, Find find) {
    try {
        return find(word.text);
    } catch (const InputError& error) {
        refuse(word.place, error.what());
    }
}

StepName readStepName(const toml::node* node) {
    if (node == nullptr) {
        return {};
    }
    if (node->is_boolean()) {
        refuse(spec::placeOf(*node),
               "A step is a number, words of a statement, or a table of pass, statement and turn.");
    }
    if (node->is_number()) {
        return {.number = countIn(spec::textOf(*node), "A step", 0, UINT32_MAX)};
    }
    TomlTable table(*node, "a step", "statement");
    StepName name{ordinalAt(table, "pass"), table.text("statement").text, ordinalAt(table, "turn")};
    table.finish();
    if (name.turn != 0 && name.statement.empty()) {
        refuse(table.place(), "A turn counts the executions of a statement, so it needs statement.");
    }
    return name;
}

class LectureReader {
public:
    explicit LectureReader(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    [[nodiscard]] Stop readStop(const toml::node& node) const {
        TomlTable table(node, "a stop");
        Stop stop{.title = table.text("title").text, .note = table.text("note").text};
        if (table.find("run") == nullptr) {
            TomlTable words(node, "a stop without a run");
            words.find("note");
            words.find("run");
            words.required("title");
            words.finish();
            return stop;
        }
        stop.runs = {{locateTarget(table.required("run")), readSettings(table)}};
        table.exclusive({"chart", "compare"});
        if (const toml::node* other = table.find("compare")) {
            stop.runs.push_back(readSecondRun(*other, stop.runs.front()));
        }
        readSteps(table, stop);
        readLook(table, stop);
        table.finish();
        return stop;
    }

private:
    static void readSteps(TomlTable& table, Stop& stop) {
        for (const char* key : {"from", "to", "predict"}) {
            table.exclusive({"chart", key});
        }
        stop.from = readStepName(table.find("from"));
        stop.to = readStepName(table.find("to"));
        if (const toml::node* asked = table.find("predict"); asked && (!asked->is_boolean() || table.flag("predict"))) {
            stop.predict = asked->is_boolean() ? StepName() : readStepName(asked);
        }
        stop.unfolded = table.flag("unfold");
        stop.everyStatement = table.flag("every_statement");
    }

    static void readLook(TomlTable& table, Stop& stop) {
        constexpr std::uint32_t widestWarp = 64;
        if (table.find("listing") != nullptr) {
            stop.listing = table.flag("listing");
        }
        if (const Text overlay = table.text("overlay"); !overlay.empty()) {
            stop.overlay = lookUp(overlay, overlayNamed);
        }
        stop.warpWidth = ordinalAt(table, "warp", widestWarp);
        stop.bankCount = ordinalAt(table, "banks", widestWarp);
        stop.picture = wordAt(table, "picture", std::array<std::string_view, 2>{"rows", "grid"});
        stop.chart = wordAt(table, "chart", chartWords);
    }

    [[nodiscard]] StopRun readSecondRun(const toml::node& node, const StopRun& first) const {
        TomlTable table(node, "a comparison", "run");
        const Text target = table.text("run");
        StopRun run{target.empty() ? first.target : locateTarget(target), readSettings(table),
                    table.text("device").text};
        table.finish();
        return run;
    }

    [[nodiscard]] std::filesystem::path locate(Text name) const {
        std::ranges::replace(name.text, '\\', '/');
        std::filesystem::path path = (m_folder / name.text).lexically_normal();
        if (!spec::liesUnder(path, m_folder)) {
            refuse(name.place, quoteText(name.text) + " is outside the lecture's folder, and a lecture reads only "
                                                      "files under its own folder. Copy it there.");
        }
        if (std::error_code absent; !is_regular_file(path, absent)) {
            refuse(name.place, fmt::format("There is no file {}.", path.string()));
        }
        FilesRead::note(path);
        return path;
    }

    [[nodiscard]] std::string locateTarget(const Text& name) const {
        if (originOf(name.text) != Origin::Lesson) {
            return locate(name);
        }
        if (!spec::isLesson(name.text)) {
            refuse(name.place, quoteText(name.text) + " is not a lesson, a kernel, an experiment or a recording. "
                                                      "`lanescope list` names the lessons.");
        }
        return name.text;
    }

    [[nodiscard]] std::optional<Input> readInput(TomlTable& table) const {
        for (const char* generating : {"size", "pattern", "seed"}) {
            table.exclusive({"values", "file", generating});
        }
        if (table.find("file") != nullptr || table.find("column") != nullptr) {
            return FileInput{locate(table.required("file")), table.text("column").text};
        }
        if (table.find("values") != nullptr) {
            TypedInput typed{fmt::format("{}", fmt::join(table.values("values"), " "))};
            for (const Text& extent : table.texts("shape", 1, ArrayShape::mostExtents)) {
                typed.shape.extents.push_back(countIn(extent, "shape", 1, maxElements));
            }
            typed.shape.channels = std::max(ordinalAt(table, "channels", 4), 1U);
            return typed;
        }
        const auto [size, pattern, seed] = std::array{table.text("size"), table.text("pattern"), table.text("seed")};
        if (size.empty() && pattern.empty() && seed.empty()) {
            return std::nullopt;
        }
        GeneratedInput input;
        input.pattern = pattern.empty() ? input.pattern : lookUp(pattern, patternNamed);
        input.size = size.empty() ? input.size : countIn(size, "size", 0, maxElements);
        input.seed = seed.empty() ? input.seed : countIn(seed, "seed", 0, UINT64_MAX);
        return input;
    }

    [[nodiscard]] Settings readSettings(TomlTable& table) const {
        Settings settings{.input = readInput(table)};
        std::array<std::string_view, scheduleWords.size()> schedules;
        std::ranges::transform(scheduleWords, schedules.begin(), &ScheduleWords::name);
        if (const std::string schedule = wordAt(table, "schedule", schedules); !schedule.empty()) {
            settings.schedule = std::ranges::find(scheduleWords, schedule, &ScheduleWords::name)->schedule;
        }
        for (const auto& [name, value] : table.named("set")) {
            settings.parameters[name] = spec::textOf(*value).text;
        }
        for (const auto& [name, node] : table.named("buffers")) {
            TomlTable contents(*node, "a buffer's contents", "file");
            if (const std::optional<Input> input = readInput(contents)) {
                settings.buffers[name] = *input;
            }
            contents.finish();
        }
        for (const toml::node* node : table.nodes("expect")) {
            TomlTable expected(*node, "an expectation", "file");
            const Text file = expected.text("file");
            settings.expected[expected.text("buffer").text] = {file.empty() ? "" : locate(file),
                                                               expected.text("part").text};
            expected.finish();
        }
        return settings;
    }

    std::filesystem::path m_folder;
};

} // namespace

Lecture readLecture(const std::filesystem::path& path) {
    const toml::table document = spec::parseTomlFile(path, path.filename().string());
    TomlTable table(document, "a lecture");
    if (const Text format = table.required("format"); format.text != "1") {
        refuse(format.place, fmt::format("This Lanescope reads lectures of format 1, not {}.", quoteText(format.text)));
    }
    const std::string title = table.text("title").text;
    Lecture lecture{path.string(), title.empty() ? path.stem().string() : title};
    const std::vector<const toml::node*> stops = table.nodes("stop");
    if (stops.empty() || stops.size() > mostStops) {
        refuse(table.place(), fmt::format("A lecture has 1 to {} stops, not {}.", mostStops, stops.size()));
    }
    table.finish();
    const LectureReader reader(absolute(path).parent_path());
    for (const toml::node* stop : stops) {
        lecture.stops.push_back(reader.readStop(*stop));
    }
    return lecture;
}

} // namespace lanescope
