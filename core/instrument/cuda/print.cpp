// OpenCL's printf takes only literal strings, so a call with any other is printed piece by piece.

#include "core/instrument/cuda/builtins.h"

#include <fmt/format.h>

#include <regex>

namespace lanescope::instrumenter::cuda {
namespace {

const clang::StringLiteral* literalIn(const BuiltinCall& call, unsigned argument) {
    return llvm::dyn_cast<clang::StringLiteral>(call.expression.getArg(argument)->IgnoreParenImpCasts());
}

std::string stringLiteral(llvm::StringRef text) {
    std::string code;
    llvm::raw_string_ostream(code).write_escaped(text);
    return '"' + code + '"';
}

void printString(FunctionWriter& writer, const Value& start, const clang::Expr* at) {
    const Value pointer = writer.settle(start);
    const Label top = writer.program().newLabel();
    const Label done = writer.program().newLabel();
    writer.flow().place(top);
    const std::string letter = writer.load(pointer, writer.program().deviceType(writer.context().CharTy), {}, at).first;
    writer.flow().jump(done, letter + " == 0");
    writer.flow().run(fmt::format(R"(printf("%c", {}), ++{})", letter, pointer.code));
    writer.repeat(top, std::nullopt);
    writer.flow().place(done);
}

/// Gathers what one call of OpenCL's printf can print.
class Printer {
public:
    Printer(FunctionWriter& writer, const BuiltinCall& call) : m_writer(writer), m_call(call) {}

    void addText(const std::string& text) { m_format += text; }

    /// `flags` are those after the percent sign, with the width and the precision.
    void addConversion(const std::string& flags, const std::string& length, char letter) {
        if (++m_argument >= m_call.arguments.size() || flags.find('*') != std::string::npos) {
            throw Untraceable(m_call.expression.getExprLoc(),
                              "a printf with * for a width, or with fewer arguments than its format asks for");
        }
        const Value& value = m_call.arguments[m_argument];
        const clang::StringLiteral* literal = literalIn(m_call, m_argument);
        if (letter == 's' && literal != nullptr) {
            add(fmt::format("%{}s", flags), stringLiteral(literal->getString()));
        } else if (letter == 's') {
            addString(flags, m_argument);
        } else if (letter == 'p') {
            add("0x%lx", fmt::format("(ulong){}", value.code));
        } else if (std::string_view("aAeEfFgG").find(letter) != std::string_view::npos) {
            add(fmt::format("%{}{}", flags, letter), value.code);
        } else {
            addWhole(flags, length, letter, value);
        }
    }

    void addString(const std::string& flags, unsigned argument) {
        const clang::Expr* at = m_call.expression.getArg(argument);
        if (!flags.empty() || !m_call.arguments[argument].type->isPointerType()) {
            throw Untraceable(at->getExprLoc(), "a %s with a width or for a number, unless its string is written out");
        }
        flush();
        printString(m_writer, m_call.arguments[argument], at);
    }

    void flush() {
        if (!m_format.empty()) {
            m_writer.flow().run(
                fmt::format("printf({}{})", stringLiteral(std::exchange(m_format, {})), std::exchange(m_values, {})));
        }
    }

private:
    void add(const std::string& conversion, const std::string& code) {
        m_format += conversion;
        m_values += ", " + code;
    }

    /// Programs print a `size_t` with %d, which works on a GPU and not on every device.
    void addWhole(const std::string& flags, const std::string& length, char letter, const Value& value) {
        const bool isWide = !length.empty() && length.front() != 'h';
        add(fmt::format("%{}{}{}", flags, isWide ? "l" : length, letter),
            fmt::format("({}){}", isWide ? "long" : "int", value.code));
    }

    FunctionWriter& m_writer;
    const BuiltinCall& m_call;
    unsigned m_argument = 0;
    std::string m_format;
    std::string m_values;
};

} // namespace

Value lowerPrint(FunctionWriter& writer, const BuiltinCall& call) {
    static const std::regex conversion(R"(%([-+ #0-9.*]{0,20})([hlzjtL]{0,2})([diouxXcspaAeEfFgG])|%%?)");
    logOutput(writer, call);
    Printer printer(writer, call);
    if (const clang::StringLiteral* literal = literalIn(call, 0)) {
        std::string rest = literal->getString().str();
        for (std::smatch match; std::regex_search(rest, match, conversion); rest = match.suffix()) {
            printer.addText(match.prefix());
            match[3].matched ? printer.addConversion(match[1], match[2], *match[3].first) : printer.addText("%%");
        }
        printer.addText(rest);
    } else if (call.arguments.size() == 1) {
        printer.addString({}, 0);
    } else {
        throw Untraceable(call.expression.getExprLoc(), "a format for printf that is not written out in the call");
    }
    printer.flush();
    // CUDA's gives the number of its values.
    return {std::to_string(call.arguments.size() - 1), call.type()};
}

} // namespace lanescope::instrumenter::cuda
