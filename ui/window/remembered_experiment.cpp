#include "ui/window/remembered_experiment.h"

#include "core/base/files.h"
#include "core/experiment/exercise.h"
#include "ui/kit/controls/controls.h"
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

QVariantMap rememberedFormOf(const Session& session) {
    const std::filesystem::path id = session.experiment().value().id;
    std::error_code ignored;
    const bool isLesson = session.experiment().value().origin == Origin::Lesson;
    QVariantMap form{{"target", pathText(isLesson ? id : absolute(id, ignored))}};
    QVariantMap parameters;
    for (const auto& [name, value] : session.settings().parameters) {
        parameters[toQt(name)] = toQt(value);
    }
    form["parameters"] = parameters;

    const std::optional<Input>& input = session.settings().input;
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
    return session.experiment() && (!session.failure() || exerciseOf(session.experiment().value()) != nullptr);
}

/// Throws unless the files answer at once. Nothing interrupts a read from a lost network drive, so they are tried
/// on a thread that can be left behind.
void requireReadable(const std::string& target, const Settings& settings) {
    std::packaged_task<void()> probe([target, input = settings.input] {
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
    });
    std::future<void> answer = probe.get_future();
    std::thread(std::move(probe)).detach();
    const bool isLesson =
        originOf(target) == Origin::Lesson && !(settings.input && std::holds_alternative<FileInput>(*settings.input));
    if (!isLesson && answer.wait_for(longestFileWait) != std::future_status::ready) {
        throw InputError("Its files do not answer.");
    }
    answer.get();
}

/// Once the first lesson is up, since a run clears the window's messages.
void explainFallback(Session* session, const std::string& target, const std::string& why) {
    auto* waiter = new QObject(session);
    const QString message = QString("The last experiment, %1, was not reopened. %2").arg(toQt(target), toQt(why));
    QObject::connect(session, &Session::stateChanged, waiter, [session, waiter, message] {
        if (session->task() != Session::Task::None) {
            return;
        }
        session->disconnect(waiter);
        waiter->deleteLater();
        emit session->problemArose(message);
    });
}

/// Watches the restored run until it ends or the user chooses something else.
void guardRestoredRun(Session* session, const std::string& target) {
    auto* guard = new QTimer(session);
    const Settings restored = session->settings();
    const std::string id = session->experiment().value().id;
    const auto judge = [=](bool overdue) {
        const std::optional<RunFailure>& failure = session->failure();
        const bool replaced = session->experiment().value().id != id || session->settings() != restored;
        if (!guard->isActive() || (session->task() == Session::Task::Running && !overdue && !replaced)) {
            return;
        }
        guard->stop();
        guard->deleteLater();
        const bool failed = session->task() == Session::Task::Running ||
                            (failure && failure->cause != RunFailure::Cause::NoDevice && !isWorthReturningTo(*session));
        if (replaced || !failed) {
            return;
        }
        const std::string why = failure ? failure->message : "It takes too long to start with.";
        session->open(firstLesson, Settings());
        explainFallback(session, target, why);
    };
    QObject::connect(
        session, &Session::stateChanged, guard, [judge] { judge(false); }, Qt::QueuedConnection);
    QObject::connect(guard, &QTimer::timeout, guard, [judge] { judge(true); });
    guard->start(longestRestoredRun);
}

void restore(Session* session, const QVariantMap& form, const std::string& device) {
    const std::string target = toPath(form["target"].toString());
    Settings settings;
    try {
        settings = settingsIn(form);
        requireReadable(target, settings);
    } catch (const std::exception& error) {
        session->start(firstLesson, {}, device);
        explainFallback(session, target, error.what());
        return;
    }
    session->start(target, settings, device);
    if (session->experiment() && (target != firstLesson || settings != Settings())) {
        guardRestoredRun(session, target);
    }
}

} // namespace

void startAndRemember(Session* session, const WindowOptions& options) {
    QObject::connect(session, &Session::stateChanged, session, [session] {
        if (session->task() == Session::Task::None && isWorthReturningTo(*session)) {
            QSettings().setValue(lastKey, rememberedFormOf(*session));
        }
    });
    const QVariantMap last = QSettings().value(lastKey).toMap();
    if (!options.target.empty() || options.settings != Settings() || last.isEmpty()) {
        session->start(options.target.empty() ? firstLesson : options.target, options.settings, options.device);
        return;
    }
    // It is remembered again once it has run, so whatever ends this start cannot end the next one too.
    QSettings().remove(lastKey);
    restore(session, last, options.device);
}

} // namespace lanescope
