#include "core/instrument/cuda/host_side.h"

#include "core/base/files.h"
#include "core/instrument/cuda/headers.h"
#include "core/instrument/cuda/spelling.h"
#include "core/instrument/parse/source_file_system.h"
#include "core/program/unsupported.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <fmt/format.h>
#include <llvm/Support/TargetSelect.h>

#include <regex>

namespace lanescope::instrumenter::cuda {
namespace {

std::string hostErrorText(const clang::Diagnostic& diagnostic) {
    llvm::SmallString<256> formatted;
    diagnostic.FormatDiagnostic(formatted);
    const std::string text(formatted.str());
    if (diagnostic.getID() == clang::diag::err_pp_file_not_found) {
        const std::string header = text.substr(1, text.rfind('\'') - 1);
        const std::string_view library = libraryOfHeader(header);
        return library.empty() ? fmt::format("{} is not in this file's folder or one named with -I.", header)
                               : fmt::format("The program uses {} ({}), which Lanescope does not have. Its own kernels "
                                             "can still be opened.",
                                             library, header);
    }
    if (text == "no matching function for call to 'cudaDeviceSynchronize'" ||
        (diagnostic.getID() == clang::diag::err_ref_bad_target && text.find("to __global__") != std::string::npos)) {
        return unsupported("a launch from the device");
    }
    static const std::regex unknownName(
        "^(?:use of undeclared identifier|unknown type name) '((?:(?:cuda|cu)[A-Z]|CU)\\w+)'");
    std::smatch name;
    return std::regex_search(text, name, unknownName) ? fmt::format("Lanescope's CUDA runtime has no {}.", name.str(1))
                                                      : text;
}

/// Keeps the first few errors, each with the user's line.
class HostErrors : public clang::DiagnosticConsumer {
public:
    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
        DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
        if (level >= clang::DiagnosticsEngine::Error) {
            m_errors.push_back({ownPlaceOf(diagnostic), hostErrorText(diagnostic)});
        } else if (level == clang::DiagnosticsEngine::Note && !m_errors.empty() && m_errors.back().place.empty()) {
            m_errors.back().place = ownPlaceOf(diagnostic);
        }
    }

    [[nodiscard]] std::string text() const {
        constexpr std::size_t shown = 5;
        std::string lines;
        for (const Entry& error : std::span(m_errors).first(std::min(m_errors.size(), shown))) {
            lines += fmt::format("{}{}{}", lines.empty() ? "" : "\n", error.place, error.text);
        }
        return m_errors.size() > shown ? fmt::format("{}\nand {} more.", lines, m_errors.size() - shown) : lines;
    }

private:
    struct Entry {
        std::string place;
        std::string text;
    };

    static std::string ownPlaceOf(const clang::Diagnostic& diagnostic) {
        if (diagnostic.getLocation().isInvalid()) {
            return {};
        }
        const clang::SourceManager& sources = diagnostic.getSourceManager();
        const clang::SourceLocation location = sources.getFileLoc(diagnostic.getLocation());
        const clang::PresumedLoc place = sources.getPresumedLoc(location);
        return place.isInvalid() || sources.isInSystemHeader(location)
                   ? ""
                   : fmt::format("{}:{}:{}: ", place.getFilename(), place.getLine(), place.getColumn());
    }

    std::vector<Entry> m_errors;
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> hostFileSystem() {
    const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    for (const auto& [name, text] : headers()) {
        memory->addFile(fmt::format("{}/{}", builtInFolder, name), 0, llvm::MemoryBuffer::getMemBufferCopy(text));
    }
    auto layers = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    layers->pushOverlay(memory);
    return layers;
}

std::vector<std::string> hostArguments(const std::vector<std::string>& options) {
    std::vector<std::string> arguments{"-emit-obj", "-mrelocation-model", "pic", "-pic-level", "2", "-funwind-tables=2",
                                       "-nostdsysteminc", "-nobuiltininc", "-w", "-ferror-limit", "1000", "-pthread",
                                       // A function that forgets its `return` works under nvcc.
                                       "-fno-strict-return", "-isystem", std::string(builtInFolder)};
    std::ranges::move(commonArguments({.options = options}), std::back_inserter(arguments));
    std::ranges::copy_if(options, std::back_inserter(arguments),
                         [](const std::string& option) { return option.starts_with("-O"); });
    return arguments;
}

} // namespace

void compileHostSide(const std::filesystem::path& source, const std::vector<std::string>& options,
                     const std::filesystem::path& object) {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    std::vector<std::string> arguments = hostArguments(options);
    // Clang takes this file from the disk alone.
    const std::string deviceCode = object.string() + ".device";
    writeFile(deviceCode, absolute(source).string() + '\0');
    arguments.insert(arguments.end(), {"-fcuda-include-gpubinary", deviceCode, "-o", object, source});
    std::vector<const char*> words;
    std::ranges::transform(arguments, std::back_inserter(words), &std::string::c_str);

    HostErrors errors;
    clang::CompilerInstance compiler;
    compiler.createDiagnostics(&errors, false);
    if (clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), words, compiler.getDiagnostics())) {
        // Now with the options on warnings.
        compiler.createDiagnostics(&errors, false);
        compiler.getDiagnosticOpts().ShowCarets = false;
        compiler.createFileManager(hostFileSystem());
        const std::string text = withLaunchesClosedUp(readFile(source, maxSourceBytes));
        compiler.getPreprocessorOpts().addRemappedFile(source.string(),
                                                       llvm::MemoryBuffer::getMemBufferCopy(text).release());
        clang::EmitObjAction action;
        compiler.ExecuteAction(action);
    }
    if (errors.getNumErrors() > 0) {
        throw InputError(errors.text());
    }
}

} // namespace lanescope::instrumenter::cuda
