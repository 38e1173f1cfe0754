#include "core/analysis/debug/formula.h"

#include "core/base/error.h"
#include "core/data/number_text.h"

#include <boost/spirit/home/x3.hpp>
#include <fmt/core.h>

#include <charconv>
#include <map>

namespace lanescope::debug {
namespace syntax {

namespace x3 = boost::spirit::x3;
using Kind = Formula::Kind;

/// Each operator with how tightly it binds.
const std::map<std::string, int> binaryOperators{{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                                                 {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                                                 {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};

[[noreturn]] void refuseNumber(std::string_view text) {
    throw InputError(fmt::format("{} is no number of OpenCL C.", quoteText(text)));
}

Scalar fractionIn(std::string_view text) {
    const bool isFloat = text.ends_with('f') || text.ends_with('h');
    const ParsedNumber parsed =
        parseNumber(isFloat ? ScalarType::Float : ScalarType::Double, text.substr(0, text.size() - (isFloat ? 1 : 0)));
    if (parsed.misfit != Misfit::None) {
        refuseNumber(text);
    }
    return parsed.value;
}

/// It has the first type that holds it, of those that its base and suffix allow.
Scalar literalIn(const std::string& text) {
    const bool isHex = text.starts_with("0x");
    if (!isHex && text.find_first_of(".e") != std::string::npos) {
        return fractionIn(text);
    }
    const int base = isHex ? 16 : text.starts_with('0') ? 8 : 10;
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data() + (isHex ? 2 : 0), text.data() + text.size(), value, base);
    const std::string_view suffix = end;
    if (error != std::errc() || suffix.size() > 3 || suffix.find_first_not_of("ul") != std::string_view::npos) {
        refuseNumber(text);
    }
    const bool isUnsigned = suffix.find('u') != std::string_view::npos;
    const bool isLong = suffix.find('l') != std::string_view::npos;
    for (const ScalarType type : {ScalarType::Int, ScalarType::UInt, ScalarType::Long}) {
        if (value <= Scalar::highest(type).bits && (isSigned(type) ? !isUnsigned : isUnsigned || base != 10) &&
            (!isLong || type == ScalarType::Long)) {
            return {type, value};
        }
    }
    return {ScalarType::ULong, value};
}

/// Takes operands from `next` on for as long as their operators bind tighter than `weakest`.
Formula joined(Formula left, std::vector<Formula>& links, std::size_t& next, int weakest) {
    while (next < links.size() && binaryOperators.at(links[next].word) > weakest) {
        Formula link = std::move(links[next++]);
        Formula right = joined(std::move(link.operands.front()), links, next, binaryOperators.at(link.word));
        left = {Kind::Binary, link.word, {std::move(left), std::move(right)}};
    }
    return left;
}

x3::symbols<std::string> symbolsFor(const std::vector<std::string>& words) {
    x3::symbols<std::string> symbols;
    for (const std::string& word : words) {
        symbols.add(word, word);
    }
    return symbols;
}

std::vector<std::string> operatorWords() {
    std::vector<std::string> words;
    words.reserve(binaryOperators.size());
    for (const auto& entry : binaryOperators) {
        words.push_back(entry.first);
    }
    return words;
}

std::vector<std::string> typeWords() {
    std::vector<std::string> words;
    words.reserve(scalarTypes.size());
    for (const ScalarType type : scalarTypes) {
        words.emplace_back(nameOf(type));
    }
    return words;
}

const auto take = [](auto& context) { x3::_val(context) = std::move(x3::_attr(context)); };
const auto addOperand = [](auto& context) { x3::_val(context).operands.push_back(std::move(x3::_attr(context))); };
const auto addToList = [](auto& context) { x3::_val(context).push_back(std::move(x3::_attr(context))); };
const auto startNumber = [](auto& context) {
    const auto text = x3::_attr(context);
    x3::_val(context) = {.number = literalIn(inLowerCase({text.begin(), text.end()}))};
};
const auto makeCall = [](auto& context) { x3::_val(context).kind = Kind::Call; };
const auto joinLinks = [](auto& context) {
    std::size_t next = 0;
    x3::_val(context) = joined(std::move(x3::_val(context)), x3::_attr(context), next, 0);
};
/// CUDA's coordinates stand for calls of OpenCL C's functions.
Formula memberOf(Formula whole, const std::string& member) {
    static const std::map<std::string, std::string> queries{{"threadIdx", "get_local_id"},
                                                            {"blockIdx", "get_group_id"},
                                                            {"blockDim", "get_local_size"},
                                                            {"gridDim", "get_num_groups"}};
    const auto query = queries.find(whole.word);
    if (whole.kind == Kind::Name && query != queries.end() && member.size() == 1 && member >= "x" && member <= "z") {
        return parseFormula(fmt::format("(uint){}({})", query->second, member.front() - 'x'));
    }
    return {Kind::Member, member, {std::move(whole)}};
}

const auto addMember = [](auto& context) {
    x3::_val(context) = memberOf(std::move(x3::_val(context)), x3::_attr(context));
};

auto start(Kind kind) {
    return [kind](auto& context) { x3::_val(context) = {kind, x3::_attr(context)}; };
}

/// Makes what has been read so far the first operand.
auto wrapIn(Kind kind, const char* word = "") {
    return [kind, word](auto& context) {
        if (kind != Kind::Subscript || x3::_val(context).kind != kind) {
            x3::_val(context) = {kind, word, {std::move(x3::_val(context))}};
        }
    };
}

const x3::rule<class NameTag, std::string> name = "A name";
const x3::rule<class PrimaryTag, Formula> primary = "A value";
const x3::rule<class PostfixTag, Formula> postfix = "A value";
const x3::rule<class UnaryTag, Formula> unary = "A value";
const x3::rule<class LinkTag, Formula> link = "An operator";
const x3::rule<class LinksTag, std::vector<Formula>> links = "An operator";
const x3::rule<class WholeTag, Formula> whole = "A value";

const auto nameStart = x3::char_("a-zA-Z_");
const auto namePart = x3::char_("a-zA-Z0-9_");
const auto hexDigits = x3::lit('0') >> x3::char_("xX") >> *namePart;
const auto decimalDigits = -x3::lit('.') >> x3::char_("0-9") >>
                           *((x3::char_("eE") >> x3::char_("+-")) | namePart | '.');
const auto number = x3::raw[x3::lexeme[hexDigits | decimalDigits]];
const auto arguments = x3::lit('(')[makeCall] >> -(whole[addOperand] % ',') >> x3::expect[')'];

// BOOST_SPIRIT_DEFINE looks for these names.
const auto name_def = x3::lexeme[nameStart >> *namePart];
const auto primary_def =
    number[startNumber] | (name[start(Kind::Name)] >> -arguments) | ('(' >> x3::expect[whole][take] >> x3::expect[')']);
const auto postfix_def = primary[take] >>
                         *((x3::lit('[')[wrapIn(Kind::Subscript)] >> x3::expect[whole][addOperand] >> x3::expect[']']) |
                           (('.' | x3::lit("->")[wrapIn(Kind::Unary, "*")]) >> x3::expect[name][addMember]));
const auto unary_def = ('(' >> symbolsFor(typeWords())[start(Kind::Cast)] >> ')' >> x3::expect[unary][addOperand]) |
                       (!(x3::lit("++") | "--") >> symbolsFor({"!", "~", "-", "+", "*"})[start(Kind::Unary)] >>
                        x3::expect[unary][addOperand]) |
                       postfix[take];
const auto link_def = symbolsFor(operatorWords())[start(Kind::Binary)] >> x3::expect[unary][addOperand];
const auto links_def = *link[addToList];
const auto whole_def = unary[take] >> links[joinLinks] >>
                       -(x3::lit('?')[wrapIn(Kind::Choice)] >> x3::expect[whole][addOperand] >> x3::expect[':'] >>
                         x3::expect[whole][addOperand]);

BOOST_SPIRIT_DEFINE(name, primary, postfix, unary, link, links, whole)

[[noreturn]] void refuseAt(std::string_view text, std::size_t place, const std::string& missing) {
    const std::string_view before = trimBlanks(text.substr(0, place));
    const std::string_view rest = trimBlanks(text.substr(place));
    if (rest.starts_with('=')) {
        throw InputError(rest.starts_with("==") ? fmt::format("A value is missing before {}.", quoteText(rest))
                                                : "Nothing can be assigned here. To compare, write ==, <= or >=.");
    }
    constexpr std::size_t quotedTail = 24;
    throw InputError(rest.empty()
                         ? fmt::format("{} is missing after {}.", missing,
                                       quoteText(before.substr(before.size() - std::min(before.size(), quotedTail))))
                         : fmt::format("{} is missing before {}.", missing, quoteText(rest)));
}

} // namespace syntax

Formula parseFormula(std::string_view text) {
    namespace x3 = boost::spirit::x3;
    if (text.size() > longestFormula) {
        throw InputError(fmt::format("An expression has at most {} characters.", longestFormula));
    }
    const auto foreign = std::ranges::find_if(text, [](char each) { return (each & 0x80) != 0; });
    if (foreign != text.end()) {
        throw InputError(fmt::format("{} starts with a character that OpenCL C does not have.",
                                     quoteText(text.substr(foreign - text.begin()))));
    }
    Formula formula;
    const char* place = text.data();
    const char* const end = place + text.size();
    try {
        x3::phrase_parse(place, end, x3::expect[syntax::whole] >> -x3::lit(';'), x3::ascii::space, formula);
    } catch (const x3::expectation_failure<const char*>& failure) {
        syntax::refuseAt(text, failure.where() - text.data(), failure.which());
    }
    if (place != end) {
        syntax::refuseAt(text, place - text.data(), *place == ')' ? "'('" : *place == ']' ? "'['" : "An operator");
    }
    return formula;
}

} // namespace lanescope::debug
