#include "core/instrument/opencl_c/dialect.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <regex>
#include <set>
#include <sstream>

namespace lanescope::instrumenter {
namespace {

constexpr std::string_view versionOption = "-cl-std=";

/// With "-D NAME" made into "-DNAME".
std::vector<std::string> joinedOptions(const ProgramSource& source) {
    std::vector<std::string> options;
    for (const std::string& word : source.options) {
        if (!options.empty() && (options.back() == "-D" || options.back() == "-U" || options.back() == "-I")) {
            options.back() += word;
        } else {
            options.push_back(word);
        }
    }
    return options;
}

bool isForPreprocessor(std::string_view option) {
    return option.starts_with("-D") || option.starts_with("-U") || option.starts_with("-I");
}

std::string optionFor(std::uint32_t version) {
    return fmt::format("{}CL{}.{}", versionOption, version / 100, version / 10 % 10);
}

/// Clang rejects OpenCL C 3.0's feature names in earlier versions.
std::vector<std::string> extensionsIn(const DeviceInfo& device, std::uint32_t version) {
    std::vector<std::string> names = device.extensions;
    std::erase_if(names, [&](const std::string& name) { return version < 300 && name.starts_with("__opencl_c_"); });
    // Intel's CPU runtime has sub-groups without listing the extension.
    if (device.hasSubGroups && version >= 200) {
        names.emplace_back("cl_khr_subgroups");
    }
    return names;
}

Dialect emulatedDialect(const DeviceInfo& device) {
    Dialect dialect{.version = 200, .extensions = extensionsIn(device, 200), .native = false};
    dialect.extensions.insert(dialect.extensions.end(), {"cl_khr_fp16", "cl_khr_subgroups", "cl_intel_subgroups",
                                                         "cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative",
                                                         "cl_khr_subgroup_extended_types", "cl_ext_float_atomics"});
    for (const char* kind : {"fp32_global", "fp32_local", "fp64_global", "fp64_local"}) {
        for (const char* operation : {"add", "min_max"}) {
            dialect.extensions.push_back(fmt::format("__opencl_c_ext_{}_atomic_{}", kind, operation));
        }
    }
    return dialect;
}

} // namespace

bool hasExtension(const DeviceInfo& device, std::string_view name) {
    return std::ranges::find(device.extensions, name) != device.extensions.end();
}

std::optional<std::uint32_t> versionAskedFor(const ProgramSource& source) {
    std::optional<std::uint32_t> asked;
    for (const std::string& option : source.options) {
        if (!option.starts_with(versionOption)) {
            continue;
        }
        const std::array<std::uint32_t, 5> versions{100, 110, 120, 200, 300};
        const auto* const match = std::ranges::find(versions, option, optionFor);
        if (match == versions.end()) {
            throw InputError(fmt::format("{} is not a version of OpenCL C. Use CL1.2, CL2.0 or CL3.0.", option));
        }
        asked = *match;
    }
    return asked;
}

std::vector<Dialect> dialectsToTry(const InstrumentRequest& request) {
    const DeviceInfo& device = request.device;
    const auto asked = versionAskedFor(request.source);
    const std::uint32_t first = asked.value_or(defaultVersion);
    const bool spoken = first <= defaultVersion || std::ranges::count(device.languageVersions, first) > 0;
    std::vector<Dialect> dialects{{first, extensionsIn(device, first), spoken}};
    if (!asked && !device.languageVersions.empty()) {
        if (const std::uint32_t newest = std::ranges::max(device.languageVersions); newest > first) {
            dialects.push_back({newest, extensionsIn(device, newest), true});
        }
    }
    dialects.push_back(emulatedDialect(device));
    return dialects;
}

std::vector<std::string> clangArguments(const InstrumentRequest& request, const Dialect& dialect) {
    std::vector<std::string> arguments{"-triple", "spir64-unknown-unknown", "-x", "cl", optionFor(dialect.version),
                                       "-fdeclare-opencl-builtins", "-finclude-default-header", "-ffp-contract=on",
                                       // Clang's header takes these to mean that every extension is there.
                                       "-U__SPIR__", "-U__SPIR64__"};
    arguments.push_back(
        fmt::format("-cl-ext=-all{}{}", dialect.extensions.empty() ? "" : ",+", fmt::join(dialect.extensions, ",+")));
    for (const std::string& extension : dialect.extensions) {
        arguments.push_back("-D" + extension);
    }
    arguments.push_back(fmt::format("-D__OPENCL_VERSION__={}", request.device.openClVersion));
    arguments.emplace_back(request.device.hasImages ? "-D__IMAGE_SUPPORT__" : "-U__IMAGE_SUPPORT__");
    for (const auto& [name, value] : request.macros) {
        arguments.push_back("-U" + name);
        if (value) {
            arguments.push_back(fmt::format("-D{}={}", name, *value));
        }
    }
    for (const std::string& option : joinedOptions(request.source)) {
        if (isForPreprocessor(option) || option == "-cl-single-precision-constant" ||
            option == "-cl-fast-relaxed-math") {
            arguments.push_back(option);
        }
    }
    return arguments;
}

std::vector<std::string> preprocessorOptions(const ProgramSource& source) {
    std::vector<std::string> options = joinedOptions(source);
    std::erase_if(options, std::not_fn(isForPreprocessor));
    return options;
}

std::vector<std::filesystem::path> includeFolders(const ProgramSource& source) {
    std::vector<std::filesystem::path> folders;
    for (const std::string& option : joinedOptions(source)) {
        if (option.starts_with("-I")) {
            folders.emplace_back(option.substr(2));
        }
    }
    return folders;
}

std::string definitionsOf(const ProgramSource& source) {
    std::string text;
    for (const std::string& option : joinedOptions(source)) {
        const std::size_t equals = option.find('=');
        if (option.starts_with("-U")) {
            text += fmt::format("#undef {}\n", option.substr(2));
        } else if (option.starts_with("-D") && equals == std::string::npos) {
            text += fmt::format("#define {} 1\n", option.substr(2));
        } else if (option.starts_with("-D")) {
            text += fmt::format("#define {} {}\n", option.substr(2, equals - 2), option.substr(equals + 1));
        }
    }
    return text;
}

std::vector<std::string> deviceOptions(const ProgramSource& source, std::optional<std::uint32_t> version) {
    std::vector<std::string> options = joinedOptions(source);
    std::erase_if(options, [](const std::string& option) {
        return isForPreprocessor(option) || option.starts_with(versionOption);
    });
    if (version) {
        options.push_back(optionFor(*version));
    }
    return options;
}

std::vector<std::string> unknownMacros(const InstrumentRequest& request, const std::vector<SourceFile>& files) {
    const std::regex conditional(R"(^\s*#\s*(if|elif))");
    const std::regex predefinedName(R"(\b(__|POCL_|FP_FAST_)\w+)");
    const std::set<std::string> settled{"__OPENCL_C_VERSION__", "__IMAGE_SUPPORT__", "__FAST_RELAXED_MATH__",
                                        "__ENDIAN_LITTLE__",    "__LINE__",          "__FILE__"};
    // The standard library's matcher recurses on each character.
    constexpr std::size_t longestDirective = 4096;
    std::set<std::string> names;
    for (const SourceFile& file : files) {
        // NVIDIA's compiler gives the language's version here, not the device's.
        if (file.text.find("__OPENCL_VERSION__") != std::string::npos) {
            names.insert("__OPENCL_VERSION__");
        }
        std::istringstream lines(file.text);
        bool continued = false;
        for (std::string line; std::getline(lines, line);) {
            line.resize(std::min(line.size(), longestDirective));
            if (!continued && (line.find('#') == std::string::npos || !std::regex_search(line, conditional))) {
                continue;
            }
            continued = line.ends_with('\\') || line.ends_with("\\\r");
            for (std::sregex_iterator match(line.begin(), line.end(), predefinedName), end; match != end; ++match) {
                names.insert(match->str());
            }
        }
    }
    std::erase_if(names, [&](const std::string& name) {
        return settled.contains(name) || request.macros.contains(name) || name.starts_with("__opencl_c_") ||
               name.starts_with("__has_");
    });
    return {names.begin(), names.end()};
}

} // namespace lanescope::instrumenter
