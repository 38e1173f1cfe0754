#include "ui/window/remembered_experiment.h"

#include "core/base/files.h"
#include "core/experiment/exercise.h"
#include "core/experiment/plan/staging.h"
#include "core/program/schedule_words.h"
#include "ui/kit/controls/controls.h"
#include "ui/model/other_computer.h"
#include "ui/model/own_files.h"
#include "ui/model/session.h"

#include <QSettings>

#include <future>

namespace lanescope {
namespace {

constexpr const char* firstLesson = "reduce/sequential";
constexpr const char* lastKey = "last/experiment";
/// The settings file is rewritten after every run.
constexpr std::size_t longestRememberedText = std::size_t{1} << 16;
constexpr std::chrono::milliseconds longestFileWait{500};
constexpr std::chrono::seconds longestRestoredRun{10};

QVariantMap rememberedFormOf(const Choices& choices) {
    const std::filesystem::path id = choices.experiment().value().id;
    std::error_code ignored;
    const bool isLesson = choices.experiment().value().origin == Origin::Lesson;
    QVariantMap form{{"target", pathText(isLesson ? id : absolute(id, ignored))}};
    QVariantMap parameters;
    for (const auto& [name, value] : choices.settings().parameters) {
        parameters[toQt(name)] = toQt(value);
    }
    form["parameters"] = parameters;
    QVariantMap buffers;
    for (const auto& [name, given] : choices.settings().buffers) {
        if (const auto* file = std::get_if<FileInput>(&given)) {
            buffers[toQt(name)] = QStringList{pathText(absolute(file->path, ignored)), toQt(file->column)};
        }
    }
    form["buffers"] = buffers;
    QVariantMap expected;
    for (const auto& [name, expectation] : choices.settings().expected) {
        const std::filesystem::path file = expectation.file.empty() ? "" : absolute(expectation.file, ignored);
        expected[toQt(name)] = QStringList{pathText(file), toQt(expectation.part)};
    }
    form["expected"] = expected;
    if (const std::optional<Schedule> schedule = choices.settings().schedule) {
        form["schedule"] = toQt(wordsOf(*schedule).name);
    }

    const std::optional<Input>& input = choices.settings().input;
    if (!input) {
        return form;
    }
    if (const auto* generated = std::get_if<GeneratedInput>(&*input)) {
        form["pattern"] = toQt(nameOf(generated->pattern));
        form["size"] = qulonglong{generated->size};
        form["seed"] = qulonglong{generated->seed};
    } else if (const auto* file = std::get_if<FileInput>(&*input)) {
        form["file"] = pathText(absolute(file->path, ignored));
        form["column"] = toQt(file->column);
    } else if (const std::string& text = std::get<TypedInput>(*input).text; text.size() <= longestRememberedText) {
        form["values"] = toQt(text);
    }
    return form;
}

Settings settingsIn(const QVariantMap& form) {
    const auto text = [&form](const char* key) { return form[key].toString().toStdString(); };
    Settings settings;
    const QVariantMap parameters = form["parameters"].toMap();
    for (auto parameter = parameters.begin(); parameter != parameters.end(); ++parameter) {
        settings.parameters[parameter.key().toStdString()] = parameter.value().toString().toStdString();
    }
    const QVariantMap buffers = form["buffers"].toMap();
    for (auto buffer = buffers.begin(); buffer != buffers.end(); ++buffer) {
        const QStringList file = buffer.value().toStringList();
        settings.buffers[buffer.key().toStdString()] = FileInput{toPath(file.value(0)), file.value(1).toStdString()};
    }
    const QVariantMap expected = form["expected"].toMap();
    for (auto buffer = expected.begin(); buffer != expected.end(); ++buffer) {
        const QStringList file = buffer.value().toStringList();
        settings.expected[buffer.key().toStdString()] = {toPath(file.value(0)), file.value(1).toStdString()};
    }
    if (form.contains("schedule")) {
        settings.schedule = spec::scheduleNamed(text("schedule"));
    }
    if (form.contains("pattern")) {
        settings.input =
            GeneratedInput{patternNamed(text("pattern")), form["size"].toULongLong(), form["seed"].toULongLong()};
    } else if (form.contains("file")) {
        settings.input = FileInput{toPath(form["file"].toString()), text("column")};
    } else if (form.contains("values")) {
        settings.input = TypedInput{text("values")};
    }
    return settings;
}

/// An exercise is where the student left off even if the answer does not run yet.
bool isWorthReturningTo(const Session& session) {
    return session.choices.experiment() &&
           (!session.runs.failure() || exerciseOf(session.choices.experiment().value()) != nullptr);
}

/// Throws unless the files answer at once. Nothing interrupts a read from a lost network drive, so they are tried
/// on a thread that can be left behind.
void requireReadable(const std::string& target, const Settings& settings) {
    std::packaged_task<void()> probe(
        [target, input = settings.input, buffers = settings.buffers, expected = settings.expected] {
            const auto touch = [](const std::filesystem::path& path) {
                // A pipe would give its data to the probe, and leave none for the run.
                if (is_other(status(path))) {
                    throw InputError(path.string() + " is not a file.");
                }
                FileReader(path, std::numeric_limits<std::uint64_t>::max()).read(1);
            };
            if (originOf(target) != Origin::Lesson) {
                touch(target);
            }
            openExperiment(target);
            if (const auto* file = input ? std::get_if<FileInput>(&*input) : nullptr) {
                touch(file->path);
            }
            for (const auto& [name, given] : buffers) {
                touch(std::get<FileInput>(given).path);
            }
            for (const auto& [name, expectation] : expected) {
                if (!expectation.file.empty()) {
                    touch(expectation.file);
                }
            }
        });
    std::future<void> answer = probe.get_future();
    std::thread(std::move(probe)).detach();
    const bool isLesson = originOf(target) == Origin::Lesson && settings.buffers.empty() && settings.expected.empty() &&
                          !(settings.input && std::holds_alternative<FileInput>(*settings.input));
    if (!isLesson && answer.wait_for(longestFileWait) != std::future_status::ready) {
        throw InputError("Its files do not answer.");
    }
    answer.get();
}

void fallBack(Session* session, const std::string& target, const std::string& why) {
    session->choices.open(firstLesson, Settings());
    session->messages.report(QString("The last experiment, %1, was not reopened. %2").arg(toQt(target), toQt(why)));
}

/// Watches the restored run until it ends or the user chooses something else.
void guardRestoredRun(Session* session, const std::string& target) {
    auto* guard = new QTimer(&session->runs);
    const auto judge = [=] {
        if (!guard->isActive() || !session->runs.isIdle()) {
            return;
        }
        guard->stop();
        const std::optional<RunFailure>& failure = session->runs.failure();
        if (failure && failure->cause != RunFailure::Cause::NoDevice && failure->cause != RunFailure::Cause::Link &&
            !isWorthReturningTo(*session)) {
            fallBack(session, target, std::string(failure->message));
        }
    };
    QObject::connect(&session->runs, &Runs::stateChanged, guard, judge, Qt::QueuedConnection);
    QObject::connect(&session->choices, &Choices::chosen, guard, &QTimer::stop);
    guard->callOnTimeout([=] { fallBack(session, target, "It takes too long to start with."); });
    guard->start(longestRestoredRun);
}

void restore(Session* session, const QVariantMap& form) {
    const std::string target = toPath(form["target"].toString());
    try {
        const Settings settings = settingsIn(form);
        requireReadable(target, settings);
        session->choices.open(target, settings);
        // A launcher may take any time, which is not the experiment's fault.
        if ((target != firstLesson || settings != Settings()) && !session->devices.otherComputer().isConnecting()) {
            guardRestoredRun(session, target);
        }
    } catch (const std::exception& error) {
        fallBack(session, target, error.what());
    }
}

} // namespace

void startAndRemember(Session* session, const WindowOptions& options) {
    QObject::connect(&session->runs, &Runs::stateChanged, &session->runs, [session] {
        if (session->runs.isIdle() && isWorthReturningTo(*session)) {
            QSettings().setValue(lastKey, rememberedFormOf(session->choices));
        }
    });
    QObject::connect(&session->choices, &Choices::opened, &session->runs, [session] {
        if (const Experiment& opened = session->choices.experiment().value(); opened.origin != Origin::Lesson) {
            noteRecentFile(opened.id);
        }
    });
    if (options.host.destination.empty()) {
        session->devices.look(options.device);
    } else {
        session->devices.lookOn(options.host, options.device);
        session->devices.look();
    }
    const QVariantMap last = QSettings().value(lastKey).toMap();
    if (!options.target.empty() || options.settings != Settings() || last.isEmpty()) {
        session->choices.open(options.target.empty() ? firstLesson : options.target, options.settings);
        return;
    }
    // It is remembered again once it has run, so whatever ends this start cannot end the next one too.
    QSettings().remove(lastKey);
    restore(session, last);
}

} // namespace lanescope
