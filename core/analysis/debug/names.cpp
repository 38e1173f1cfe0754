#include "core/analysis/debug/names.h"

#include "core/analysis/debug/builtins.h"
#include "core/data/number_text.h"
#include "core/recording/wording.h"

#include <fmt/core.h>

#include <sstream>

namespace lanescope::debug {
namespace {

constexpr SourceLocation endOfProgram{~0U};

/// An opening bracket, with where it closes.
struct Bracket {
    char symbol = '{';
    SourceLocation opening;
    SourceLocation closing = endOfProgram;
};

/// The length of the comment or quotation that a text starts with, or 1.
std::size_t tokenLength(std::string_view text) {
    const auto upTo = [&](std::string_view end) {
        return std::min(text.find(end, 2), text.size() - end.size()) + end.size();
    };
    if (text.starts_with("//") || text.starts_with("/*")) {
        return upTo(text[1] == '/' ? "\n" : "*/");
    }
    if (text.front() != '"' && text.front() != '\'') {
        return 1;
    }
    std::size_t length = 1;
    while (length < text.size() && text[length] != text.front() && text[length] != '\n') {
        length += text[length] == '\\' ? 2 : 1;
    }
    return std::min(length + 1, text.size());
}

/// The braces and parentheses of a program, by their openings.
std::vector<Bracket> bracketsOf(const ProgramMap& program) {
    std::vector<Bracket> brackets;
    for (std::uint32_t file = 0; file < program.files.size(); ++file) {
        std::vector<std::size_t> open;
        SourceLocation place{file, 1, 1};
        for (std::string_view text = program.files[file].text; !text.empty();) {
            if (text.front() == '{' || text.front() == '(') {
                open.push_back(brackets.size());
                brackets.push_back({text.front(), place});
            } else if ((text.front() == '}' || text.front() == ')') && !open.empty()) {
                brackets[open.back()].closing = place;
                open.pop_back();
            }
            const std::size_t length = tokenLength(text);
            for (const char each : text.substr(0, length)) {
                place = each == '\n' ? SourceLocation{file, place.line + 1, 1}
                                     : SourceLocation{file, place.line, place.column + 1};
            }
            text.remove_prefix(length);
        }
    }
    return brackets;
}

/// For each loop, by where it starts, its last statement.
std::map<SourceLocation, SourceLocation> loopEndsOf(const ProgramMap& program) {
    std::map<SourceLocation, SourceLocation> ends;
    for (const Statement& statement : program.statements) {
        for (const LoopId loop : statement.loops) {
            SourceLocation& end = ends[program.loops[loop].location];
            end = std::max(end, statement.location);
        }
    }
    return ends;
}

/// A recording keeps no scopes, so they are read from the brackets around each declaration.
Table<ObjectId, SourceLocation> scopeEndsOf(const ProgramMap& program) {
    const std::vector<Bracket> brackets = bracketsOf(program);
    const std::map<SourceLocation, SourceLocation> loopEnds = loopEndsOf(program);
    Table<ObjectId, SourceLocation> ends;
    for (const Object& object : program.objects) {
        const auto before =
            std::make_reverse_iterator(std::ranges::lower_bound(brackets, object.location, {}, &Bracket::opening));
        const auto around = std::find_if(before, brackets.rend(), [&](const Bracket& bracket) {
            return bracket.opening.file != object.location.file || bracket.closing > object.location;
        });
        SourceLocation end = endOfProgram;
        if (around != brackets.rend() && around->opening.file == object.location.file) {
            const auto loop = loopEnds.upper_bound(around->opening);
            const bool headsLoop = loop != loopEnds.begin() && std::prev(loop)->second > object.location;
            end = around->symbol == '{' ? around->closing : headsLoop ? std::prev(loop)->second : end;
        }
        ends.add(end);
    }
    return ends;
}

/// Every text that a name is defined as.
using Definitions = std::map<std::string, std::set<std::string>>;

void addDefinitionsIn(const std::string& source, Definitions& definitions) {
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        if (const std::string_view text = trimBlanks(line); text.starts_with('#')) {
            std::istringstream words(std::string(text.substr(1, std::min(text.find("//"), text.find("/*")) - 1)));
            std::string directive;
            std::string name;
            std::string body;
            if (words >> directive >> name && directive == "define" && std::getline(words, body)) {
                definitions[name].emplace(trimBlanks(body));
            }
        }
    }
}

} // namespace

Names::Names(const Recording& recording)
    : m_recording(recording), m_program(*recording.program), m_scopeEnds(scopeEndsOf(m_program)) {
    for (ObjectId id; id < m_program.objects.endKey(); ++id) {
        if (m_program.objects[id].kind != Object::Kind::Result) {
            m_objects[m_program.objects[id].name].push_back(id);
        }
    }
    defineMacros();
}

void Names::defineMacros() {
    Definitions definitions{{"true", {"1"}},
                            {"false", {"0"}},
                            {"warpSize", {"32"}},
                            {"NAN", {"0.0f / 0.0f"}},
                            {"INFINITY", {"1.0f / 0.0f"}},
                            {"INT_MAX", {"2147483647"}},
                            {"INT_MIN", {"-2147483647 - 1"}},
                            {"UINT_MAX", {"4294967295u"}},
                            {"FLT_MAX", {"3.40282346e38f"}},
                            {"FLT_EPSILON", {"1.1920929e-7f"}}};
    for (const SourceFile& file : m_program.files) {
        addDefinitionsIn(file.text, definitions);
    }
    bool follows = false;
    for (const std::string& option : m_recording.plan.source.options) {
        if (const bool isJoined = option.starts_with("-D"); std::exchange(follows, option == "-D") || isJoined) {
            const std::string text = option.substr(isJoined ? 2 : 0);
            const std::size_t sign = text.find('=');
            definitions[text.substr(0, sign)] = {sign == std::string::npos ? "1" : text.substr(sign + 1)};
        }
    }
    for (const auto& [name, texts] : definitions) {
        try {
            if (texts.size() == 1) {
                m_macros.emplace(name, parseFormula(*texts.begin()));
            }
        } catch (const InputError&) {
            // It stands for a type or a statement.
        }
    }
}

std::optional<ObjectId> Names::objectAt(StatementId statement, const std::string& name) const {
    const auto named = m_objects.find(name);
    if (named == m_objects.end()) {
        return std::nullopt;
    }
    const Statement& here = m_program.statements[statement];
    std::optional<ObjectId> found;
    std::tuple<bool, bool, SourceLocation, bool> nearest;
    for (const ObjectId id : named->second) {
        const Object& object = m_program.objects[id];
        const bool isOwn = object.function == here.function;
        const bool isDeclared = here.kind == Statement::Kind::Entry
                                    ? m_scopeEnds[id] == endOfProgram
                                    : object.location.line <= std::max(here.location.line, here.lastLine);
        const std::tuple nearness(isOwn, object.location <= here.location, object.location,
                                  object.kind != Object::Kind::Argument);
        if ((object.function.empty() || (isOwn && isDeclared && here.location <= m_scopeEnds[id])) &&
            (!found || nearness > nearest)) {
            found = id;
            nearest = nearness;
        }
    }
    return found;
}

std::optional<ObjectId> Names::objectAt(Position position, const std::string& name) const {
    if (position.step) {
        const Step& step = m_recording.passes[position.pass].trace->steps[*position.step];
        std::optional<ObjectId> found = objectAt(step.statement, name);
        for (auto call = step.calls.rbegin(); !found && call != step.calls.rend(); ++call) {
            found = objectAt(m_program.sites[*call].statement, name);
        }
        return found;
    }
    const auto named = m_objects.find(name);
    for (const ObjectId id : named == m_objects.end() ? std::vector<ObjectId>() : named->second) {
        const Object& object = m_program.objects[id];
        if (object.space != Space::Private && object.function == m_recording.plan.passes[position.pass].kernel) {
            return id;
        }
    }
    return std::nullopt;
}

std::optional<BufferIndex> Names::bufferNamed(const std::string& name) const {
    const auto& buffers = m_recording.plan.buffers;
    const auto buffer = std::ranges::find(buffers, name, &Buffer::name);
    return buffer == buffers.end() ? std::nullopt : std::optional(BufferIndex(buffer - buffers.begin()));
}

const Formula* Names::macroNamed(const std::string& name) const {
    const auto macro = m_macros.find(name);
    return macro == m_macros.end() ? nullptr : &macro->second;
}

void Names::check(const Formula& formula, std::optional<StatementId> statement) const {
    const std::string& word = formula.word;
    if (formula.kind == Formula::Kind::Call) {
        const Builtin* builtin = builtinNamed(word);
        if (builtin == nullptr) {
            throw InputError(fmt::format("{} cannot be called here. The work-item functions can, and isnan, isinf, "
                                         "abs, min, max and sqrt.",
                                         word));
        }
        if (builtin->arity != formula.operands.size()) {
            throw InputError(fmt::format("{} takes {}.", word, countOf(builtin->arity, "argument")));
        }
    }
    if (formula.kind == Formula::Kind::Name && macroNamed(word) == nullptr && !bufferNamed(word)) {
        if (!isDeclaredAnywhere(word)) {
            throw InputError(fmt::format("No variable, buffer or constant is named {}.", word));
        }
        // A helper may also ask about the variables of whatever calls it.
        const bool isInKernel =
            statement && std::ranges::count(m_program.kernels, m_program.statements[*statement].function,
                                            &KernelSignature::name) > 0;
        if (isInKernel && !objectAt(*statement, word)) {
            throw InputError(
                fmt::format("{} is not in scope on line {}.", word, m_program.statements[*statement].location.line));
        }
    }
    for (const Formula& operand : formula.operands) {
        check(operand, statement);
    }
}

} // namespace lanescope::debug
