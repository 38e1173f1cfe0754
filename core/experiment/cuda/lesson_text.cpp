#include "core/experiment/cuda/lesson_text.h"

#include "core/program/words.h"

#include <fmt/format.h>

#include <regex>
#include <sstream>

namespace lanescope::spec {
namespace {

using Rules = std::vector<std::pair<std::regex, std::string>>;

std::string rewritten(std::string text, const Rules& rules) {
    for (const auto& [pattern, replacement] : rules) {
        text = std::regex_replace(text, pattern, replacement);
    }
    return text;
}

/// For blocks of one dimension that are whole warps.
void addWarpRules(Rules& rules) {
    rules.emplace_back(R"(\bget_sub_group_size\(\))", "warpSize");
    rules.emplace_back(R"(\bget_sub_group_local_id\(\))", "threadIdx.x % warpSize");
    rules.emplace_back(R"(\bget_sub_group_id\(\))", "threadIdx.x / warpSize");
    rules.emplace_back(R"(\bget_num_sub_groups\(\))", "blockDim.x / warpSize");
    rules.emplace_back(R"(\bsub_group_shuffle\((\w+), lane - min\(lane, (\w+?)u?\)\))",
                       "__shfl_up_sync(0xffffffff, $1, $2)");
    rules.emplace_back(R"(\bsub_group_shuffle_xor\b)", "__shfl_xor_sync");
    rules.emplace_back(R"(\bsub_group_(any|all)\b)", "__$1_sync");
    rules.emplace_back(R"((__(?:shfl_xor|any|all)_sync\()(?!0x))", "$010xffffffff, ");
}

const Rules& callRules() {
    static const Rules rules = [] {
        Rules made;
        for (const char axis : {'x', 'y', 'z'}) {
            const auto add = [&](std::string_view before, std::string_view query, std::string_view after,
                                 std::string_view cuda) {
                made.emplace_back(fmt::format(R"({}\bget_{}\({}\){})", before, query, axis - 'x', after),
                                  fmt::format(fmt::runtime(cuda), axis));
            };
            // A sum or a product needs no brackets where it stands alone or starts a sum.
            constexpr std::string_view opens = R"((^|= |[\[(`]))";
            constexpr std::string_view closes = R"((?=$|[;,\])`]| [-+<]))";
            add(opens, "global_id", closes, "$1blockIdx.{0} * blockDim.{0} + threadIdx.{0}");
            add("", "global_id", "", "(blockIdx.{0} * blockDim.{0} + threadIdx.{0})");
            add(opens, "global_size", closes, "$1gridDim.{0} * blockDim.{0}");
            add("", "global_size", "", "(gridDim.{0} * blockDim.{0})");
            add("", "local_id", "", "threadIdx.{0}");
            add("", "local_size", "", "blockDim.{0}");
            add("", "group_id", "", "blockIdx.{0}");
            add("", "num_groups", "", "gridDim.{0}");
        }
        made.emplace_back(R"(\bbarrier\(CLK_[\w |]*\))", "__syncthreads()");
        made.emplace_back(R"(\batomic_inc\(((?:[^()]|\([^()]*\))*)\))", "atomicAdd($1, 1)");
        made.emplace_back(R"(\batomic_(inc|add)\b)", "atomicAdd");
        made.emplace_back(R"(\batomic_dec\(([^()]*)\))", "atomicSub($1, 1)");
        made.emplace_back(R"(\batomic_or\b)", "atomicOr");
        made.emplace_back(R"(\batomic_min\b)", "atomicMin");
        made.emplace_back(R"(\batomic_max\b)", "atomicMax");
        made.emplace_back(R"(\batomic_cmpxchg\b)", "atomicCAS");
        made.emplace_back(R"(\bclamp\(([^,()]+), ([^,()]+), ([^,()]+)\))", "min(max($1, $2), $3)");
        addWarpRules(made);
        return made;
    }();
    return rules;
}

const Rules& declarationRules() {
    static const Rules rules{{std::regex(R"(\blocal (?=\w+ \w))"), "__shared__ "},
                             {std::regex(R"(\b(global|local|private) )"), ""},
                             {std::regex(R"(^constant )"), "__constant__ const "},
                             {std::regex(R"(\bconstant )"), "const "},
                             {std::regex(R"(\buint\b)"), "unsigned"},
                             {std::regex(R"(\bu(char|short)\b)"), "unsigned $1"},
                             {std::regex(R"(\bulong\b)"), "unsigned long long"},
                             {std::regex(R"(^(?!__|typedef)(\w[\w* ]* \w+\())"), "__device__ $1"}};
    return rules;
}

/// The parameters, in lines of the lessons' width.
std::string headingOf(const std::string& name, const std::vector<std::string>& parameters) {
    constexpr std::size_t columns = 58;
    std::string heading = fmt::format("__global__ void {}(", name);
    const std::size_t indent = heading.size();
    std::size_t column = indent;
    for (const std::string& parameter : parameters) {
        const bool isFirst = &parameter == &parameters.front();
        const bool fits = isFirst || column + parameter.size() + 2 <= columns;
        const std::string gap = isFirst ? "" : fits ? ", " : ",\n" + std::string(indent, ' ');
        column = (fits ? column + gap.size() : indent) + parameter.size();
        heading += gap + parameter;
    }
    return heading + ") {";
}

/// A launch sizes only one array. Any other `local` argument has an element for each work-item, and so gets one for
/// each thread of the largest block.
std::string kernelOpening(const std::string& name, const std::string& list) {
    static const std::regex local(R"(local (\w+)\* (\w+))");
    std::vector<std::string> parameters;
    std::string declarations;
    std::istringstream words(list);
    for (std::string word; std::getline(words >> std::ws, word, ',');) {
        if (std::smatch array; std::regex_match(word, array, local)) {
            declarations +=
                array.format(declarations.empty() ? "\n  extern __shared__ $1 $2[];" : "\n  __shared__ $1 $2[1024];");
        } else {
            parameters.push_back(rewritten(" " + word, declarationRules()).substr(1));
        }
    }
    return headingOf(name, parameters) + declarations;
}

} // namespace

std::string cudaStatementOf(const std::string& code) {
    const std::size_t indent = std::min(code.find_first_not_of(' '), code.size());
    // Only a line that starts at the margin can start a function.
    return rewritten(code.substr(0, indent) + rewritten(code.substr(indent), callRules()), declarationRules());
}

std::string cudaProseOf(const std::string& prose) {
    // In a lesson, a group that is no name in a link or an expression is a work-group.
    static const Rules rules{
        {std::regex(R"((^|[ (:|*])group(s?)(?=$|[ ,.:;'|*)]|\}))"), "$1block$2"},
        {std::regex(R"(\bGroup(s?)\b)"), "Block$1"},
        {std::regex(R"( \(a warp, or a wavefront\))"), ""},
        {std::regex(R"(Real widths run from [^`]*`warpSize`)"), "A warp has `warpSize` lanes, 32"},
        {std::regex(R"(\b(in|into) private memory)"), "$1 a register"},
        {std::regex(R"(`CLK_GLOBAL_MEM_FENCE`( sounds[^.]*)\. [^:]*:)"), "`__syncthreads()`$1, but"},
        {std::regex(R"(\bOpenCL has never promised)"), "Since Volta, CUDA does not promise"},
        {std::regex(R"(\bOpenCL (does not promise|makes no such promise))"), "CUDA $1"}};
    return rewritten(inWordsOf(Language::Cuda, rewritten(prose, callRules())), rules);
}

std::optional<std::string> cudaTextOf(const std::string& file) {
    static const std::regex kernel(R"(kernel void (\w+)\(([^)]*)\) \{)");
    static const std::regex foreign(
        R"(\b(kernel|get_\w+|CLK_\w+|\w*sub_group\w*|work_group_\w+|atom(ic)?_(?!combine|read|write)\w+|)"
        R"(v(load|store)\w*|convert_\w+|as_\w+|\w*image\w*_t|\w*mem_fence|clamp|select|)"
        R"([a-z]+[2348]\)\(|__attribute__|OPENCL)\b)");
    std::string text;
    std::string rest = file;
    std::string opened;
    for (std::smatch match; std::regex_search(rest, match, kernel); rest = match.suffix()) {
        opened += match.prefix().str() + kernelOpening(match[1], match[2]);
    }
    std::istringstream lines(opened + rest);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t comment = std::min(line.find("//"), line.size());
        const std::string code = cudaStatementOf(line.substr(0, comment));
        if (std::regex_search(code, foreign)) {
            return std::nullopt;
        }
        text += code + cudaProseOf(line.substr(comment)) + "\n";
    }
    return text;
}

} // namespace lanescope::spec
