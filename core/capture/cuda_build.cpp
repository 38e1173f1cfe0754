#include "core/capture/cuda_build.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/capture/host_run.h"
#include "core/program/source.h"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>

namespace lanescope::capture {
namespace {

bool isSourceName(const std::string& word) {
    static const std::set<std::string> extensions{".cu", ".cpp", ".cc", ".cxx", ".c"};
    return !word.starts_with('-') && extensions.contains(extensionOf(word));
}

bool isBuildOption(const std::string& word) {
    static const std::regex option("-[ID].*|-O[0-3]|--?(std|arch)=.+");
    return std::regex_match(word, option);
}

/// Throws InputError with what it printed, if it fails.
void runBuildStep(std::vector<std::string> words, const std::filesystem::path& folder) {
    const std::filesystem::path log = folder / "build.log";
    const HostEnding ending = runHost({.words = std::move(words), .log = log}, {});
    if (ending.wasStopped) {
        throw InputError("The build was stopped.");
    }
    if (ending.signal != 0 || ending.exitStatus != 0) {
        const std::string said = boost::trim_copy(readFile(log, maxSourceBytes));
        throw InputError(said.empty() ? "The compiler crashed." : said);
    }
}

} // namespace

std::optional<CudaCommand> cudaCommandOf(const std::vector<std::string>& words) {
    CudaCommand command;
    auto word = words.begin();
    for (; word != words.end() && (isSourceName(*word) || isBuildOption(*word)); ++word) {
        if (isSourceName(*word)) {
            command.sources.push_back(*word);
            continue;
        }
        std::string option = *word;
        if ((option == "-I" || option == "-D") && ++word == words.end()) {
            throw InputError(fmt::format("{} needs a {} after it.", option, option == "-I" ? "folder" : "name"));
        }
        option += option.size() == 2 ? *word : "";
        command.options.push_back(option.starts_with("-I") ? "-I" + std::filesystem::absolute(option.substr(2)).string()
                                                           : option);
    }
    command.arguments.assign(word != words.end() && *word == "--" ? word + 1 : word, words.end());
    const auto isCuda = [](const std::string& source) { return extensionOf(source) == ".cu"; };
    return std::ranges::any_of(command.sources, isCuda) ? std::optional(std::move(command)) : std::nullopt;
}

std::vector<std::string> buildCudaProgram(const CudaCommand& command, const std::filesystem::path& folder) {
    const std::filesystem::path program = folder / "program.so";
    // The program's own names must win over those of the libraries that it is loaded beside.
    std::vector<std::string> linking{"g++", "-shared", "-fPIC", "-pthread", "-w", "-Wl,-Bsymbolic", "-o", program};
    linking.emplace_back("-Wl,--wrap=malloc,--wrap=_Znam");
    std::ranges::copy_if(command.options, std::back_inserter(linking), [](const std::string& option) {
        return option.starts_with("-I") || option.starts_with("-D");
    });
    for (const std::string& source : command.sources) {
        readFile(source, maxSourceBytes);
        if (extensionOf(source) == ".c") {
            linking.insert(linking.end(), {"-x", "c", source, "-x", "none"});
            continue;
        }
        const std::filesystem::path object = folder / fmt::format("{}.o", linking.size());
        std::vector<std::string> compiling{helperProgram("lanescope-instrument"), source, object};
        compiling.insert(compiling.end(), command.options.begin(), command.options.end());
        runBuildStep(std::move(compiling), folder);
        linking.push_back(object);
    }
    runBuildStep(std::move(linking), folder);
    std::vector<std::string> running{helperProgram("lanescope-cuda"), program,
                                     "./" + std::filesystem::path(command.sources.front()).stem().string()};
    running.insert(running.end(), command.arguments.begin(), command.arguments.end());
    return running;
}

} // namespace lanescope::capture
