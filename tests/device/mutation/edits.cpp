#include "tests/device/mutation/edits.h"

#include <algorithm>
#include <array>
#include <map>
#include <regex>

namespace lanescope::mutation {
namespace {

/// The pattern's first group gives way to the replacement. The kernels have a blank on each side of a binary operator,
/// which tells it from a sign or a pointer.
struct Rule {
    const char* kind;
    const char* pattern;
    const char* replacement;
};

constexpr auto rules = std::to_array<Rule>({
    {"bound", R"( (<)\s)", "<="},
    {"bound", R"( (<=)\s)", "<"},
    {"bound", R"( (>)\s)", ">="},
    {"bound", R"( (>=)\s)", ">"},
    {"index", R"(()\])", " + 1"},
    {"index", R"((get_global_id))", "get_local_id"},
    {"index", R"((get_local_id))", "get_global_id"},
    {"operator", R"( (\+)\s)", "-"},
    {"operator", R"( ([-*])\s)", "+"},
    {"operator", R"( (/)\s)", "*"},
    {"operator", R"( (%)\s)", "/"},
    {"operator", R"( (\+=)\s)", "-="},
    {"operator", R"( (\*=)\s)", "+="},
    {"operator", R"( (==)\s)", "!="},
    {"operator", R"( (!=)\s)", "=="},
    {"operator", R"( (&&)\s)", "||"},
    {"operator", R"( (\|\|)\s)", "&&"},
    {"operator", R"(\b(combine)\()", "max"},
    {"operator", R"((atomic_inc))", "++*"},
    {"operator", R"((atomic_add))", "atomic_xchg"},
    {"guard", R"(\bif \(())", "1 || "},
    {"guard", R"(\s()\?)", "|| 1 "},
    {"barrier", R"((\w*barrier\(\w+\)))", ""},
    {"barrier", R"(CLK_(LOCAL)_MEM_FENCE)", "GLOBAL"},
    {"barrier", R"(CLK_(GLOBAL)_MEM_FENCE)", "LOCAL"},
    {"initial", R"( [=:] (0)[;,])", "1"},
    {"initial", R"( [=:] (1)[;,])", "2"},
    {"initial", R"( = (-1)[;,])", "0"},
    {"initial", R"((IDENTITY))", "(T)0"},
});

/// The source with `_` for everything that is not to be changed.
std::string changeablePartOf(std::string source) {
    static const std::regex notCode(R"(//.*|#(.*\\\n)*.*)");
    const std::string whole = source;
    for (auto match = std::sregex_iterator(whole.begin(), whole.end(), notCode); match != std::sregex_iterator();
         ++match) {
        source.replace(match->position(), match->length(), match->length(), '_');
    }
    int depth = 0;
    for (char& letter : source) {
        depth += (letter == '{' ? 1 : 0) - (letter == '}' ? 1 : 0);
        letter = depth > 0 ? letter : '_';
    }
    return source;
}

} // namespace

std::string Edit::appliedTo(std::string source) const {
    return source.replace(offset, length, replacement);
}

std::string Edit::shownIn(const std::string& source) const {
    const std::size_t first = source.find_first_not_of(' ', source.rfind('\n', offset) + 1);
    const std::size_t end = offset + length;
    return source.substr(first, offset - first) + "«" + replacement + "»" +
           source.substr(end, source.find('\n', end) - end);
}

std::vector<Edit> editsOf(const std::string& source) {
    const std::string code = changeablePartOf(source);
    std::vector<Edit> edits;
    static std::map<std::string_view, std::regex> compiled;
    for (const Rule& rule : rules) {
        const std::regex& pattern = compiled.try_emplace(rule.pattern, rule.pattern).first->second;
        for (auto match = std::sregex_iterator(code.begin(), code.end(), pattern); match != std::sregex_iterator();
             ++match) {
            const auto linesBefore = std::count(source.begin(), source.begin() + match->position(1), '\n');
            edits.push_back({rule.kind, static_cast<std::size_t>(match->position(1)),
                             static_cast<std::size_t>(match->length(1)), rule.replacement,
                             static_cast<std::uint32_t>(linesBefore + 1)});
        }
    }
    std::ranges::stable_sort(edits, {}, &Edit::offset);
    return edits;
}

} // namespace lanescope::mutation
