#include "core/base/files.h"
#include "core/experiment/file/definition_file.h"
#include "core/experiment/file/toml_keys.h"
#include "core/lecture/lecture.h"
#include "core/program/schedule_words.h"

namespace lanescope {
namespace {

using spec::Keys;
using spec::tomlString;

spec::Text unlessZero(std::uint64_t count) {
    return count == 0 ? "" : std::to_string(count);
}

std::string stepNameValue(const StepName& name) {
    if (name.number) {
        return std::to_string(*name.number);
    }
    Keys keys;
    keys.add("pass", unlessZero(name.pass));
    if (!name.statement.empty()) {
        keys.raw("statement", tomlString(name.statement));
    }
    return keys.add("turn", unlessZero(name.turn)).inlined("statement");
}

class LectureWriter {
public:
    explicit LectureWriter(std::filesystem::path folder) : m_folder(std::move(folder)) {}

    [[nodiscard]] std::string textOf(const Stop& stop) const {
        Keys keys;
        keys.add("title", stop.title);
        if (!stop.runs.empty()) {
            addRun(keys, stop.runs.front());
        }
        if (stop.runs.size() > 1) {
            Keys second;
            addRun(second, stop.runs.back());
            keys.raw("compare", second.inlined("run"));
        }
        for (const auto& [key, name] : {std::pair("from", stop.from), std::pair("to", stop.to)}) {
            if (name != StepName()) {
                keys.raw(key, stepNameValue(name));
            }
        }
        if (stop.predict) {
            keys.raw("predict", stop.predict == StepName() ? "true" : stepNameValue(*stop.predict));
        }
        if (stop.listing) {
            keys.raw("listing", *stop.listing ? "true" : "false");
        }
        if (stop.overlay) {
            keys.add("overlay", std::string(overlayWords.at(static_cast<std::size_t>(*stop.overlay))));
        }
        keys.add("warp", unlessZero(stop.warpWidth)).add("banks", unlessZero(stop.bankCount));
        keys.add("picture", stop.picture).flag("unfold", stop.unfolded).flag("every_statement", stop.everyStatement);
        return keys.add("chart", stop.chart).add("note", stop.note).section("[[stop]]");
    }

private:
    [[nodiscard]] std::string nameOfFile(const std::filesystem::path& file) const {
        if (!spec::liesUnder(file, m_folder)) {
            throw InputError(fmt::format("A lecture reads only files under its own folder, and {} is not under {}. "
                                         "Copy it there, and open the copy.",
                                         file.string(), m_folder.string()));
        }
        if (std::error_code absent; !is_regular_file(file, absent)) {
            throw InputError(fmt::format("There is no file {}.", file.string()));
        }
        return relative(absolute(file), m_folder).generic_string();
    }

    void addInput(Keys& keys, const Input& input) const {
        if (const auto* generated = std::get_if<GeneratedInput>(&input)) {
            keys.add("size", std::to_string(generated->size)).add("pattern", std::string(nameOf(generated->pattern)));
            keys.add("seed", std::to_string(generated->seed));
        } else if (const auto* file = std::get_if<FileInput>(&input)) {
            keys.add("file", nameOfFile(file->path)).add("column", file->column);
        } else {
            const auto& [text, shape] = std::get<TypedInput>(input);
            std::vector<spec::Text> extents;
            std::ranges::transform(shape.extents, std::back_inserter(extents), unlessZero);
            keys.raw("values", tomlString(text)).add("shape", extents);
            keys.add("channels", unlessZero(shape.channels > 1 ? shape.channels : 0));
        }
    }

    void addRun(Keys& keys, const StopRun& run) const {
        keys.add("run", originOf(run.target) == Origin::Lesson ? run.target : nameOfFile(run.target));
        keys.add("device", run.device);
        if (run.settings.input) {
            addInput(keys, *run.settings.input);
        }
        if (run.settings.schedule) {
            keys.add("schedule", std::string(wordsOf(*run.settings.schedule).name));
        }
        for (const auto& [name, value] : run.settings.parameters) {
            keys.raw("set." + name, spec::tomlValue(value));
        }
        for (const auto& [name, input] : run.settings.buffers) {
            Keys contents;
            addInput(contents, input);
            keys.raw("buffers." + name, contents.inlined("file"));
        }
        std::vector<std::string> expected;
        for (const auto& [buffer, expectation] : run.settings.expected) {
            const std::string file = expectation.file.empty() ? "" : nameOfFile(expectation.file);
            expected.push_back(
                Keys().add("file", file).add("part", expectation.part).add("buffer", buffer).inlined("file"));
        }
        if (!expected.empty()) {
            keys.raw("expect", spec::tomlList(expected, std::identity()));
        }
    }

    std::filesystem::path m_folder;
};

} // namespace

Lecture saveLecture(const Lecture& lecture) {
    if (originOf(lecture.id) != Origin::Experiment) {
        throw InputError("A lecture is saved under a name that ends in .toml.");
    }
    if (lecture.stops.empty() || lecture.stops.size() > mostStops) {
        throw InputError(fmt::format("A lecture has 1 to {} stops.", mostStops));
    }
    const LectureWriter writer(std::filesystem::absolute(lecture.id).parent_path());
    std::string text = Keys().raw("format", "1").add("title", lecture.title).lines();
    for (const Stop& stop : lecture.stops) {
        if (stop.runs.empty() && stop.title.empty()) {
            throw InputError("A stop of words alone needs a title.");
        }
        text += writer.textOf(stop);
    }
    if (isLecture(lecture.id)) {
        text.insert(0, spec::commentsMissingFrom(text, lecture.id));
    }
    if (text.size() > spec::largestTomlFile) {
        throw InputError(fmt::format("The lecture would be larger than the limit of {}. Keep its values in a file.",
                                     formatBytes(spec::largestTomlFile)));
    }
    writeFile(lecture.id, text);
    return readLecture(lecture.id);
}

} // namespace lanescope
