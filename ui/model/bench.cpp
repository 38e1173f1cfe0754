#include "ui/model/bench.h"

#include "core/base/files.h"
#include "core/engine/survey/survey_file.h"
#include "ui/model/session.h"

namespace lanescope {
namespace {

NamedSurvey namedAfter(const std::filesystem::path& file) {
    return {QString::fromStdString(file.stem()), std::make_shared<const Survey>(loadSurvey(file))};
}

/// Its results are only looked up, and never run.
RunRequest standInFor(const SurveyResult& result) {
    const std::vector<Experiment> lessons = catalogue();
    const auto lesson = std::ranges::find(lessons, result.target, &Experiment::id);
    const Experiment unknown{.id = result.target, .title = result.target, .defaultInput = GeneratedInput()};
    return {lesson != lessons.end() ? *lesson : unknown, {.parameters = result.settings}};
}

} // namespace

const std::vector<NamedSurvey>& builtInSurveys() {
    static const std::vector<NamedSurvey> surveys = [] {
        std::vector<NamedSurvey> read;
        std::ranges::transform(shippedSurveys(), std::back_inserter(read), namedAfter);
        return read;
    }();
    return surveys;
}

Bench::Bench(Session& session) : m_session(session), m_job(session.engines, Urgency::Background) {
    const auto follow = [this] {
        emit changed();
        work();
    };
    connect(&session.timing, &Timing::changed, this, follow);
    connect(&session.runs, &Runs::stateChanged, this, follow);
    connect(&session.choices, &Choices::changed, this, follow);
    connect(&session.choices, &Choices::startedOver, this, [this] { carry({}); });
    connect(&session.runs, &Runs::surveysRead, this, &Bench::carry);
}

std::optional<RunRequest> Bench::subject() const {
    if (m_session.choices.isReplay()) {
        return m_carriedSubject;
    }
    const bool hasFailed = m_session.runs.failure() && m_session.runs.isIdle();
    if (!m_session.choices.experiment() || !m_session.devices.current() || hasFailed) {
        return {};
    }
    return RunRequest{*m_session.choices.experiment(), m_session.choices.settings(), *m_session.devices.current()};
}

std::vector<NamedSurvey> Bench::surveys() const {
    std::vector<NamedSurvey> all = m_carried;
    std::ranges::copy(m_opened, std::back_inserter(all));
    m_session.messages.attempt([&] { std::ranges::copy(builtInSurveys(), std::back_inserter(all)); });
    return all;
}

std::optional<Survey> Bench::ownSurvey() const {
    if (m_session.choices.isReplay()) {
        return m_carried.empty() ? std::nullopt : std::optional(*m_carried.front().survey);
    }
    const std::optional<RunRequest> shown = subject();
    return shown ? m_measurements.surveyFor(*shown) : std::nullopt;
}

std::vector<std::string> Bench::toCarry() const {
    const std::optional<Survey> own = ownSurvey();
    if (!own) {
        return {};
    }
    std::vector<std::string> texts{textOf(*own)};
    for (std::size_t place = 1; place < m_carried.size(); ++place) {
        texts.push_back(textOf(*m_carried[place].survey));
    }
    std::ranges::transform(m_opened, std::back_inserter(texts),
                           [](const NamedSurvey& opened) { return textOf(*opened.survey); });
    return texts;
}

void Bench::carry(const std::vector<std::string>& texts) {
    m_carried.clear();
    m_carriedSubject.reset();
    m_session.messages.attempt([&] {
        for (const std::string& text : texts) {
            const auto survey = std::make_shared<const Survey>(readSurvey(text, "What the recording carries"));
            const QString number = m_carried.empty() ? "" : " " + QString::number(m_carried.size() + 1);
            m_carried.push_back({"recorded " + QString::fromStdString(survey->deviceType) + number, survey});
        }
        if (!m_carried.empty()) {
            m_carriedSubject = standInFor(m_carried.front().survey->results.front());
        }
    });
}

void Bench::want(const QObject* asker, std::optional<BenchQuestion> question) {
    const auto isAskers = [asker](const auto& wanted) { return wanted.first == asker; };
    if (const auto earlier = std::ranges::find_if(m_wanted, isAskers); !question) {
        std::erase_if(m_wanted, isAskers);
    } else if (earlier != m_wanted.end()) {
        earlier->second = std::move(*question);
    } else {
        m_wanted.emplace_back(asker, std::move(*question));
    }
    work();
}

void Bench::work() {
    // A measurement would disturb the timing of what is on show.
    if (m_wanted.empty() || m_session.timing.isAwaited() || !m_session.runs.isIdle()) {
        m_job.withdraw();
        m_inHand.reset();
        return;
    }
    const auto isInHand = [this](const auto& wanted) { return m_inHand && isSameQuestion(*m_inHand, wanted.second); };
    if (std::ranges::any_of(m_wanted, isInHand)) {
        return;
    }
    const BenchQuestion question = m_wanted.begin()->second;
    m_inHand = question;
    m_job.start(
        [question](Engine& engine, const Supervision& supervision) { return answerTo(engine, question, supervision); },
        [this, question](const BenchAnswer& answer) {
            m_measurements.keep(question, answer);
            std::erase_if(m_wanted, [&](const auto& wanted) { return isSameQuestion(wanted.second, question); });
            m_inHand.reset();
            emit changed();
            work();
        },
        [this](const RunFailure&) { m_inHand.reset(); });
}

void Bench::forget() {
    m_measurements = {};
    m_job.withdraw();
    m_inHand.reset();
    // An engine measures each device's baseline only once.
    m_session.engines->endIdleEngines();
    emit changed();
}

void Bench::open(const std::filesystem::path& file) {
    NamedSurvey opened = namedAfter(file);
    std::erase_if(m_opened, [&](const NamedSurvey& earlier) { return earlier.name == opened.name; });
    m_opened.push_back(std::move(opened));
    emit changed();
}

void Bench::save(const std::filesystem::path& file) const {
    const std::optional<Survey> own = ownSurvey();
    if (!own) {
        throw InputError("Nothing has been measured of what is on show.");
    }
    writeFile(file, textOf(*own));
}

} // namespace lanescope
