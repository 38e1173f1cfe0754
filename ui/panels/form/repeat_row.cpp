#include "ui/kit/controls/controls.h"
#include "ui/panels/form/form_section.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace lanescope {
namespace {

constexpr const char* turnCounter = "turn";
constexpr std::string_view turnLimit = "turn < ";

struct Repetition {
    /// An expression. Empty for once.
    std::string times;
    std::array<std::string, 2> swapped;
};

void setRepetition(spec::Step& step, const Repetition& repetition) {
    step.let.clear();
    step.next.clear();
    step.repeatWhile = {};
    if (!repetition.times.empty()) {
        step.let.push_back({turnCounter, {"0"}});
        step.repeatWhile = std::string(turnLimit) + "(" + repetition.times + ")";
        step.next.push_back({turnCounter, {std::string(turnCounter) + " + 1"}});
    }
    if (const auto& [one, other] = repetition.swapped; !one.empty() && !other.empty() && one != other) {
        step.next.push_back({one, {other}});
        step.next.push_back({other, {one}});
    }
}

/// The last swap leaves the result under the other buffer's name. Doing this twice undoes it.
void followSwap(spec::Text& result, const Repetition& repetition) {
    if (const auto& [one, other] = repetition.swapped; !one.empty() && !other.empty()) {
        result.text = result.text == one ? other : result.text == other ? one : result.text;
    }
}

/// Nothing if the pass repeats in a way that the row cannot show.
std::optional<Repetition> repetitionOf(const spec::Step& step) {
    Repetition repetition;
    if (const std::string& test = step.repeatWhile.text; test.size() > turnLimit.size() + 2) {
        repetition.times = test.substr(turnLimit.size() + 1, test.size() - turnLimit.size() - 2);
    }
    if (step.next.size() >= 2) {
        repetition.swapped = {step.next.end()[-2].name, step.next.back().name};
    }
    spec::Step remade = step;
    setRepetition(remade, repetition);
    return remade == step && step.repeatUntil.empty() ? std::optional(repetition) : std::nullopt;
}

} // namespace

void addRepeatRow(QGridLayout* grid, const FormContext& context, spec::Step& step, const QString& pass) {
    const int row = grid->rowCount();
    grid->addWidget(makeLabel("Repeat", "muted"), row, 0);
    const std::optional<Repetition> found = repetitionOf(step);
    if (!found) {
        grid->addWidget(makeLabel("as in the file", "muted"), row, 1);
        return;
    }
    const auto chosen = std::make_shared<Repetition>(*found);
    const auto setter = [&step, &result = context.definition.result.buffer, chosen](std::string& part) {
        return [&step, &result, chosen, &part](const std::string& text) {
            followSwap(result, *chosen);
            part = text;
            followSwap(result, *chosen);
            setRepetition(step, *chosen);
        };
    };
    grid->addWidget(makeTextField("Repeats" + pass, chosen->times, "how many times", setter(chosen->times)), row, 1);
    std::vector<std::string> buffers = bufferNames(context.definition);
    buffers.insert(buffers.begin(), "");
    auto* swap = new QHBoxLayout;
    swap->setSpacing(grid->horizontalSpacing());
    for (const std::size_t side : {0, 1}) {
        swap->addWidget(makeLabel(side == 0 ? "then swap" : "with", "muted"));
        const auto choose = [context, set = setter(chosen->swapped.at(side))](const std::string& name) {
            const std::string result = context.definition.result.buffer.text;
            set(name);
            if (context.definition.result.buffer.text != result) {
                context.rebuild();
            }
        };
        swap->addWidget(makeChoiceField((side == 0 ? "Swap" : "Swap with") + pass, chosen->swapped.at(side), buffers,
                                        choose, "nothing"),
                        1);
    }
    grid->addLayout(swap, row, 2, 1, 2);
}

} // namespace lanescope
