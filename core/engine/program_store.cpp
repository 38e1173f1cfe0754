#include "core/engine/program_store.h"

#include "core/base/files.h"
#include "core/base/files_read.h"
#include "core/base/paths.h"
#include "core/engine/rejected_source.h"

#include <fmt/format.h>

#include <algorithm>

namespace lanescope {
namespace {

constexpr std::size_t rememberedPrograms = 64;

HelperProcess clangHelper() {
    return {"Clang", helperProgram("lanescope-instrument"), {}};
}

std::span<const SourceFile> filesIncludedBy(const ProgramSource& source, const ProgramMap& map) {
    return std::span(map.files).subspan(std::min(source.files.size(), map.files.size()));
}

bool includesAreUnchanged(const ProgramSource& source, const ProgramMap& map) {
    return std::ranges::all_of(filesIncludedBy(source, map), [](const SourceFile& file) {
        try {
            return file.path.empty() || readFile(file.path, file.text.size()) == file.text;
        } catch (const InputError&) {
            return false;
        }
    });
}

std::vector<Diagnostic> errorsOf(const InstrumentedProgram& program) {
    std::vector<Diagnostic> errors;
    std::ranges::copy_if(program.diagnostics, std::back_inserter(errors), &Diagnostic::isError);
    return errors;
}

std::string describeErrors(const std::vector<Diagnostic>& errors, const ProgramSource& source) {
    constexpr std::size_t shownErrors = 5;
    std::string message;
    for (const Diagnostic& error : std::span(errors).first(std::min(errors.size(), shownErrors))) {
        const bool supplied = std::ranges::any_of(
            source.files, [&](const SourceFile& file) { return file.supplied && file.name == error.fileName; });
        message += message.empty() ? "" : "\n";
        if (supplied) {
            message += fmt::format("In {}: ", error.fileName);
        } else if (error.line != 0) {
            message += fmt::format("{}:{}:{}: ", error.fileName, error.line, error.column);
        }
        message += error.message;
    }
    if (errors.size() > shownErrors) {
        message += fmt::format("\nand {} more.", errors.size() - shownErrors);
    }
    return message;
}

void consultDevice(InstrumentedProgram& program, const ProgramSource& source, const DeviceInfo& device, Helper& worker,
                   const Supervision& supervision) {
    try {
        if (!program.unmodifiedSource.empty()) {
            program.map.kernels = worker.ask(
                DescribeKernels{device.position, program.unmodifiedSource, program.unmodifiedOptions}, supervision);
        }
    } catch (const BuildError&) {
        // Clang's account is the one with lines and columns.
    } catch (const DeviceError&) {
        // So it is where the driver fails.
    }
    if (!program.map.kernels.empty()) {
        return;
    }
    if (!program.missingExtensions.empty()) {
        throw MissingExtension(fmt::format("{} lacks {}, which the kernels need.", device.name,
                                           fmt::join(program.missingExtensions, " and ")),
                               program.diagnostics);
    }
    const auto included = filesIncludedBy(source, program.map);
    throw RejectedSource({describeErrors(errorsOf(program), source), program.diagnostics},
                         {included.begin(), included.end()});
}

} // namespace

void ProgramStore::warmUp() {
    m_readyClang = clangHelper();
    m_readyClang->start();
}

std::shared_ptr<const InstrumentedProgram> ProgramStore::programFor(const ProgramSource& source,
                                                                    const DeviceInfo& device, Helper& worker,
                                                                    const Supervision& supervision) {
    const auto known = std::ranges::find_if(m_entries, [&](const Entry& entry) {
        return entry.source == source && entry.device == device && includesAreUnchanged(source, entry.program->map);
    });
    if (known != m_entries.end()) {
        m_entries.splice(m_entries.begin(), m_entries, known);
        return known->program;
    }
    InstrumentedProgram program = instrument(source, device, worker, supervision);
    for (const SourceFile& file : program.map.files) {
        FilesRead::note(file.path);
    }
    if (!errorsOf(program).empty()) {
        // Not remembered: the cause may be a file that is yet to be written.
        consultDevice(program, source, device, worker, supervision);
        return std::make_shared<const InstrumentedProgram>(std::move(program));
    }
    m_entries.push_front({source, device, std::make_shared<const InstrumentedProgram>(std::move(program))});
    m_entries.resize(std::min(m_entries.size(), rememberedPrograms));
    return m_entries.front().program;
}

InstrumentedProgram ProgramStore::instrument(const ProgramSource& source, const DeviceInfo& device, Helper& worker,
                                             const Supervision& supervision) {
    std::vector<std::string> options;
    std::ranges::copy_if(source.options, std::back_inserter(options),
                         [](const std::string& option) { return option.starts_with("-cl-"); });
    std::vector<std::string> key = options;
    key.insert(key.end(), {device.host, device.driver, device.name});
    DeviceMacros& macros = m_macros[key];

    // Each program gets a fresh process, so nothing that Clang leaks builds up.
    HelperProcess clang = std::exchange(m_readyClang, std::nullopt).value_or(clangHelper());
    for (;;) {
        InstrumentedProgram program;
        try {
            program = clang.ask(Instrument{{source, device, macros}}, supervision);
        } catch (const HelperLost& loss) {
            throw InputError(loss.what());
        }
        std::erase_if(program.unknownMacros, [&](const std::string& name) { return macros.contains(name); });
        if (program.unknownMacros.empty()) {
            return program;
        }
        // The answers may open a branch that tests further names.
        macros.merge(
            worker.ask(ProbeMacros{device.position, program.unknownMacros, program.unmodifiedOptions}, supervision));
    }
}

} // namespace lanescope
