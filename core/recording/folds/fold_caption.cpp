#include "core/program/words.h"
#include "core/recording/caption_template.h"
#include "core/recording/narration.h"
#include "core/recording/step_words.h"
#include "core/recording/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

/// The executions of one statement in a fold.
struct Executions {
    Position first;
    Position last;
    /// The last of those with the most events.
    Position busiest;
    std::size_t count = 0;
};

const Step& stepIn(const Recording& recording, Position position) {
    return recording.passes[position.pass].trace->steps[*position.step];
}

/// The statement that stands for a fold: the last of those that run most often.
std::optional<Executions> mainStatementOf(const Recording& recording, std::span<const Position> stops) {
    const auto eventCount = [&](Position position) {
        const Step& step = stepIn(recording, position);
        return step.endEvent.value - step.firstEvent.value;
    };
    std::map<StatementId, Executions> statements;
    for (const Position stop : stops) {
        if (stop.step) {
            Executions& seen =
                statements.try_emplace(stepIn(recording, stop).statement, Executions{stop, stop, stop}).first->second;
            seen.last = stop;
            seen.busiest = eventCount(stop) >= eventCount(seen.busiest) ? stop : seen.busiest;
            ++seen.count;
        }
    }
    const auto main = std::ranges::max_element(statements, {}, [&](const auto& entry) {
        const Executions& seen = entry.second;
        return std::tuple(isShownByDefault(stepIn(recording, seen.busiest)), seen.count, seen.last);
    });
    return main == statements.end() ? std::nullopt : std::optional(main->second);
}

std::string fromTo(const std::string& first, const std::string& last) {
    return first == last ? first : fmt::format("{} … {}", first, last);
}

class FoldDescriber {
public:
    FoldDescriber(const Recording& recording, const Fold& fold, const Executions& main, Position end)
        : m_recording(recording), m_fold(fold), m_main(main), m_end(end), m_first(recording, main.first),
          m_last(recording, main.last), m_busiest(recording, main.busiest) {}

    [[nodiscard]] std::string describe() const {
        if (m_fold.rule && !m_recording.plan.folds[*m_fold.rule].text.empty()) {
            return filled(m_recording.plan.folds[*m_fold.rule].text);
        }
        if (m_fold.kind == Fold::Kind::Routine) {
            const std::size_t passes = m_fold.last.pass.value - m_fold.first.pass.value + 1;
            return fmt::format("the routine {} runs, in {}", m_recording.plan.routineCalls[m_fold.subject].name,
                               passes == 1 ? "one pass" : fmt::format("{} passes", passes));
        }
        const std::string place =
            m_fold.kind == Fold::Kind::Call
                ? fmt::format("in {}, ", m_recording.program->sites[SiteId(m_fold.subject)].operation)
                : "";
        const Caption* caption = m_busiest.caption();
        if (caption == nullptr || caption->text.empty()) {
            const std::string rounds = describeRounds("");
            return fmt::format("{}{}{}{}{}", place, rounds, rounds.empty() ? "" : ", ", m_busiest.deed(),
                               describeEnd());
        }
        const std::string rounds = describeRounds(caption->text);
        return rounds.empty() ? filled(caption->text) : fmt::format("{} ({})", filled(caption->text), rounds);
    }

private:
    /// The source and the picture rest on the last statement, which a loop's main one need not be.
    [[nodiscard]] std::string describeEnd() const {
        if (m_fold.kind != Fold::Kind::Loop || !m_end.step) {
            return "";
        }
        const Step& end = stepIn(m_recording, m_end);
        return end.kind != Step::Kind::Data || end.statement == stepIn(m_recording, m_main.last).statement
                   ? ""
                   : fmt::format("; line {} comes last", m_recording.program->statements[end.statement].location.line);
    }

    /// A variable stands for its first and last values.
    [[nodiscard]] std::string filled(const std::string& text) const {
        return fillCaption(text, [&](const std::string& name) {
            const std::optional<std::string> first = m_first.quote(name);
            const std::optional<std::string> last = m_last.quote(name);
            const bool varies = first && last && name != "items" && name != "count";
            const std::optional<std::string> told = varies ? fromTo(*first, *last) : m_busiest.quote(name);
            // A routine's main statement may lie in another kernel than the one that knows the name.
            return told || !m_fold.last.step ? told : StepWords(m_recording, m_fold.last).quote(name);
        });
    }

    /// "for i = 0 … 2 and j = 0 … 2" without the counters that `said` quotes, or "in 16 iterations".
    [[nodiscard]] std::string describeRounds(const std::string& said) const {
        std::vector<std::string> counters;
        bool isCounted = m_main.count == 1;
        const auto& loops = stepIn(m_recording, m_main.last).iterations;
        for (std::size_t depth = 0; depth < loops.size(); ++depth) {
            const std::optional<StepWords::Counter> first = m_first.counterOf(loops[depth].first);
            const std::optional<StepWords::Counter> last = m_last.counterOf(loops[depth].first);
            if (!first || !last || !first->isShared || !last->isShared || first->name != last->name) {
                continue;
            }
            isCounted = isCounted || first->value != last->value;
            if (said.find("{" + first->name + "}") == std::string::npos && (said.empty() || depth >= m_fold.depth)) {
                counters.push_back(fmt::format("{} = {}", first->name, fromTo(first->value, last->value)));
            }
        }
        if (!isCounted) {
            return "in " + countOf(m_main.count, "iteration");
        }
        return counters.empty() ? "" : "for " + listWords(counters);
    }

    const Recording& m_recording;
    const Fold& m_fold;
    Executions m_main;
    Position m_end;
    StepWords m_first;
    StepWords m_last;
    StepWords m_busiest;
};

} // namespace

std::string captionOf(const Recording& recording, const Fold& fold, std::span<const Position> stops) {
    const std::optional<Executions> main = mainStatementOf(recording, stops);
    if (!main) {
        return narrate(recording, stops.back()).caption;
    }
    const FoldDescriber describer(recording, fold, *main, stops.back());
    return inWordsOf(recording.program->language, asSentence(describer.describe()));
}

} // namespace lanescope
