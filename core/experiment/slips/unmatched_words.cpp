#include "core/data/number_text.h"
#include "core/experiment/slips/name_uses.h"
#include "core/experiment/slips/slips.h"

#include <fmt/core.h>

#include <algorithm>

namespace lanescope::spec {
namespace {

std::string withoutBlanks(std::string text) {
    std::erase_if(text, [](char each) { return each == ' ' || (each >= '\t' && each <= '\r'); });
    return text;
}

/// Goes by the text, since a caption for code that only these parameters leave out is no slip.
class ProgramWords {
public:
    void add(const std::vector<SourceFile>& files) {
        for (const SourceFile& file : files) {
            addNamesIn(file.text, m_names);
            m_text += withoutBlanks(file.text);
        }
    }

    [[nodiscard]] bool hasName(std::string_view name) const { return m_names.contains(name); }

    /// Empty if it may be shown. Call it for each caption in turn.
    std::string whyNeverShown(const Caption& caption) {
        if (!m_captioned.emplace(caption.function, caption.statement).second) {
            return fmt::format("an earlier one is for {} too", quoteText(caption.statement));
        }
        if (!caption.function.empty() && !hasName(caption.function)) {
            return fmt::format("there is no function {}", quoteText(caption.function));
        }
        return whyAbsent(caption.statement);
    }

    /// Empty if it may apply.
    [[nodiscard]] std::string whyIdle(const FoldRule& fold, const Definition& definition) const {
        if (!fold.routine.empty() && std::ranges::count(definition.routines, fold.routine, &Routine::name) == 0) {
            return fmt::format("there is no routine {}", quoteText(fold.routine));
        }
        for (const std::string& function : {fold.function, fold.call}) {
            if (!function.empty() && !hasName(function)) {
                return fmt::format("there is no function {}", quoteText(function));
            }
        }
        const std::string start = whyAbsent(fold.loop + fold.from);
        return start.empty() ? whyAbsent(fold.to) : start;
    }

private:
    [[nodiscard]] std::string whyAbsent(const std::string& words) const {
        const bool occurs = m_text.find(withoutBlanks(words)) != std::string::npos;
        return occurs ? "" : fmt::format("no statement contains {}", quoteText(words));
    }

    std::string m_text;
    NameSet m_names;
    std::set<std::pair<std::string, std::string>> m_captioned;
};

/// What stands alone in braces, or before the colon of "{s:place|places}".
std::vector<std::string> namesQuotedIn(std::string_view text) {
    std::vector<std::string> names;
    for (auto open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
        const auto end = text.find_first_of("{}|:", open + 1);
        if (end != std::string_view::npos && (text[end] == '}' || text[end] == ':')) {
            names.emplace_back(text.substr(open + 1, end - open - 1));
        }
    }
    return names;
}

/// A statement that the caption misses only by its spaces or its function, unless it matches another.
const Statement* nearlyCaptioned(const Caption& caption, const ProgramMap& program) {
    const Statement* missed = nullptr;
    const std::string compact = withoutBlanks(caption.statement);
    for (const Statement& statement : program.statements) {
        if (statement.text.find(caption.statement) != std::string::npos &&
            (caption.function.empty() || caption.function == statement.function)) {
            return nullptr;
        }
        missed = withoutBlanks(statement.text).find(compact) != std::string::npos ? &statement : missed;
    }
    const bool isLeftOut = !caption.function.empty() &&
                           std::ranges::count(program.statements, caption.function, &Statement::function) == 0;
    return isLeftOut ? nullptr : missed;
}

std::string unknownQuoteIn(const std::string& text, const ProgramWords& words, const Plan& plan) {
    for (const std::string& name : namesQuotedIn(text)) {
        if (name != "items" && name != "count" && name != "marked_bit" && !plan.words.contains(name) &&
            !words.hasName(name)) {
            return fmt::format("This caption quotes {}, which is no variable and no parameter.", quoteText(name));
        }
    }
    return {};
}

/// Empty if nothing is wrong.
std::string flawOf(const Caption& caption, ProgramWords& words, const ProgramMap& program, const Plan& plan) {
    if (const auto why = words.whyNeverShown(caption); !why.empty()) {
        return fmt::format("This caption is never shown: {}.", why);
    }
    if (const Statement* missed = nearlyCaptioned(caption, program)) {
        return fmt::format("This caption is not shown: the statement is {}, in {}.", quoteText(missed->text),
                           missed->function);
    }
    return unknownQuoteIn(caption.text + caption.row, words, plan);
}

} // namespace

std::vector<Slip> unmatchedWords(const Experiment& experiment, const Definition& definition, const ProgramMap& program,
                                 const Plan& plan) {
    if (definition.captions.empty() && definition.folds.empty()) {
        return {};
    }
    ProgramWords words;
    words.add(program.files);
    words.add(experiment.sources);
    std::vector<Slip> slips;
    for (const PlacedCaption& caption : definition.captions) {
        if (auto flaw = flawOf(caption, words, program, plan); !flaw.empty()) {
            slips.push_back({caption.place, std::move(flaw)});
        }
    }
    for (const PlacedFold& fold : definition.folds) {
        const std::string why = words.whyIdle(fold, definition);
        if (auto flaw =
                why.empty() ? unknownQuoteIn(fold.text + fold.row, words, plan) : "This folds nothing: " + why + ".";
            !flaw.empty()) {
            slips.push_back({fold.place, std::move(flaw)});
        }
    }
    return slips;
}

void dropIdleCaptions(Definition& definition, const std::vector<SourceFile>& sources) {
    ProgramWords words;
    words.add(sources);
    std::erase_if(definition.captions, [&](const Caption& caption) { return !words.whyNeverShown(caption).empty(); });
    std::erase_if(definition.folds, [&](const FoldRule& fold) { return !words.whyIdle(fold, definition).empty(); });
}

} // namespace lanescope::spec
