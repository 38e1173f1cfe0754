#include "ui/figure/grid/abridging.h"

#include <QStringList>

#include <algorithm>
#include <limits>

namespace lanescope::diagram::grid {
namespace {

constexpr int choiceLevel = 1;
constexpr int levelsInBrackets = 10;
constexpr int noOperator = std::numeric_limits<int>::max();

/// The pieces from `first` up to `end`.
struct Stretch {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] std::size_t size() const { return end - first; }
};

/// For each piece that stands between two operands, how tightly it binds. Each pair of brackets around it adds to that.
std::vector<int> bindingsOf(const std::vector<Piece>& pieces) {
    static const std::vector<QStringList> levels{
        {","},        {"?", ":"},      {"||"},
        {"&&"},       {"|", "^", "&"}, {"==", "!=", "≠", "<", ">", "<=", ">=", "≤", "≥"},
        {"<<", ">>"}, {"+", "-", "−"}, {"*", "×", "/", "%"}};
    std::vector<int> bindings;
    int depth = 0;
    bool followsOperand = false;
    for (const Piece& piece : pieces) {
        const QString word = piece.words.trimmed();
        const auto level = std::ranges::find_if(levels, [&](const QStringList& each) { return each.contains(word); });
        const bool opens = word == "(" || word == "[";
        depth += opens ? 1 : word == ")" || word == "]" ? -1 : 0;
        bindings.push_back(level != levels.end() && followsOperand
                               ? depth * levelsInBrackets + static_cast<int>(level - levels.begin())
                               : noOperator);
        followsOperand = word.isEmpty() ? followsOperand : level == levels.end() && !opens;
    }
    return bindings;
}

/// What the loosest operators in a stretch stand between, within any brackets that enclose all of those operators.
std::vector<Stretch> termsOf(const std::vector<Piece>& pieces, const std::vector<int>& bindings, Stretch whole) {
    const auto loosest = std::min_element(&bindings[whole.first], &bindings[whole.first] + whole.size());
    if (whole.size() == 0 || *loosest == noOperator) {
        return {};
    }
    const auto changeAt = [&](std::size_t index) {
        const QString word = pieces[index].words.trimmed();
        return word == "(" || word == "[" ? 1 : word == ")" || word == "]" ? -1 : 0;
    };
    auto index = static_cast<std::size_t>(loosest - bindings.data());
    for (int depth = 0; index > whole.first && (depth += changeAt(index - 1)) <= 0;) {
        --index;
    }
    std::vector<Stretch> terms{{index, index}};
    for (int depth = 0; index < whole.end && (depth += changeAt(index)) >= 0; ++index) {
        if (bindings[index] == *loosest) {
            terms.push_back({index + 1, index + 1});
        } else {
            terms.back().end = index + 1;
        }
    }
    return terms;
}

bool isEllipsis(const std::vector<Piece>& pieces, Stretch term) {
    return term.size() == 1 && pieces[term.first].words == "…";
}

void elide(std::vector<Piece>& pieces, Stretch stretch) {
    const auto at = [&](std::size_t index) { return pieces.begin() + static_cast<std::ptrdiff_t>(index); };
    pieces.insert(pieces.erase(at(stretch.first), at(stretch.end)), {"…"});
}

/// A list keeps its first term, and its last for as long as it can.
bool abridgeList(std::vector<Piece>& pieces, const std::vector<Stretch>& terms) {
    const auto gap = std::ranges::find_if(terms, [&](Stretch term) { return isEllipsis(pieces, term); });
    if (gap == terms.end()) {
        elide(pieces, terms[terms.size() - 2]);
    } else if (gap > terms.begin() + 1) {
        elide(pieces, {gap[-1].first, gap->end});
    } else if (gap + 1 != terms.end()) {
        elide(pieces, {gap->first, gap[1].end});
    } else {
        return false;
    }
    return true;
}

bool abridgeWithin(std::vector<Piece>& pieces, const std::vector<int>& bindings, Stretch whole) {
    std::vector<Stretch> terms = termsOf(pieces, bindings, whole);
    const bool isList = terms.size() > 2 || (terms.size() == 2 && isEllipsis(pieces, terms.back()));
    if (isList && bindings[terms[1].first - 1] % levelsInBrackets != choiceLevel) {
        return abridgeList(pieces, terms);
    }
    std::ranges::stable_sort(terms, std::greater(), &Stretch::size);
    for (const Stretch term : terms) {
        if (term.size() > 1) {
            if (!abridgeWithin(pieces, bindings, term)) {
                elide(pieces, term);
            }
            return true;
        }
    }
    return false;
}

} // namespace

bool abridge(std::vector<Piece>& pieces) {
    return !pieces.empty() && abridgeWithin(pieces, bindingsOf(pieces), {0, pieces.size()});
}

std::vector<QString> wrap(const QString& start, const std::vector<Piece>& pieces,
                          const std::function<bool(const QString&)>& fits) {
    const std::vector<int> bindings = bindingsOf(pieces);
    std::vector<QString> lines;
    for (std::size_t first = 0; first < pieces.size() || lines.empty();) {
        // How the line reads with each number of pieces that fits.
        std::vector<QString> growing{lines.empty() ? start : QString()};
        std::size_t end = first;
        for (; end < pieces.size() &&
               (growing.back().isEmpty() || pieces[end].words == "," || fits(growing.back() + pieces[end].words));
             ++end) {
            growing.push_back(growing.back() + pieces[end].words);
        }
        std::size_t cut = end;
        for (std::size_t index = end;
             end < pieces.size() && index > first && 2 * growing[index - first].size() > growing.back().size();
             --index) {
            cut = bindings[index] < bindings[cut] ? index : cut;
        }
        // A comma stays with what it follows.
        cut += cut < end && pieces[cut].words == "," ? 1 : 0;
        lines.push_back(growing[cut - first].trimmed());
        first = cut;
    }
    return lines;
}

} // namespace lanescope::diagram::grid
