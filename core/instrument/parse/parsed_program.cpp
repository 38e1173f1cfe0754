#include "core/instrument/parse/parsed_program.h"

#include "core/instrument/cuda/device_errors.h"
#include "core/instrument/cuda/headers.h"
#include "core/instrument/cuda/kernels.h"
#include "core/instrument/parse/bounded_parse.h"
#include "core/instrument/parse/source_file_system.h"

#include <clang/AST/Attr.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/PreprocessingRecord.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Serialization/PCHContainerOperations.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace lanescope::instrumenter {
namespace {

std::unique_ptr<clang::ASTUnit> runClang(const InstrumentRequest& request, const Dialect& dialect,
                                         std::vector<Mention>& mentions) {
    std::vector<std::string> arguments{"-fsyntax-only",
                                       "-nostdsysteminc",
                                       "-nobuiltininc",
                                       "-detailed-preprocessing-record",
                                       "-ferror-limit",
                                       "20",
                                       "-isystem",
                                       std::string(builtInFolder),
                                       std::string(mainFilePath)};
    std::ranges::move(dialect.language == Language::Cuda ? cuda::deviceArguments(request.source)
                                                         : clangArguments(request, dialect),
                      std::back_inserter(arguments));
    std::vector<const char*> words;
    std::ranges::transform(arguments, std::back_inserter(words), &std::string::c_str);

    const llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> diagnostics(new clang::DiagnosticsEngine(
        new clang::DiagnosticIDs, new clang::DiagnosticOptions, new clang::IgnoringDiagConsumer));
    const auto invocation = std::make_shared<clang::CompilerInvocation>();
    if (clang::CompilerInvocation::CreateFromArgs(*invocation, words, *diagnostics)) {
        auto unit = clang::ASTUnit::create(invocation, diagnostics, clang::CaptureDiagsKind::All, false);
        unit->getFileManager().setVirtualFileSystem(sourceFileSystem(request.source, dialect));
        const auto parse = boundedParse(mentions);
        if (clang::ASTUnit::LoadFromCompilerInvocationAction(
                invocation, std::make_shared<clang::PCHContainerOperations>(), diagnostics, parse.get(), unit.get())) {
            return unit;
        }
    }
    throw InputError(fmt::format("Clang refused the build options: {}", fmt::join(request.source.options, " ")));
}

std::string tidyText(llvm::StringRef text) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(text, words);
    std::string joined = llvm::join(words, " ");
    return llvm::json::isUTF8(joined) ? joined : llvm::json::fixUTF8(joined);
}

/// Every file that was entered, once for each time.
std::vector<clang::FileID> enteredFiles(const clang::SourceManager& sources) {
    std::vector<clang::FileID> files;
    for (unsigned index = 0; index < sources.local_sloc_entry_size(); ++index) {
        const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(index);
        if (entry.isFile() && entry.getFile().getIncludeLoc().isValid()) {
            files.push_back(sources.getFileID(clang::SourceLocation::getFromRawEncoding(entry.getOffset())));
        }
    }
    return files;
}

} // namespace

ParsedProgram::ParsedProgram(const InstrumentRequest& request, Dialect dialect)
    : m_dialect(std::move(dialect)), m_files(request.source.files), m_paths(virtualPaths(request.source)) {
    std::vector<Mention> mentions;
    m_unit = runClang(request, m_dialect, mentions);
    collectFiles();
    if (isCuda()) {
        collectCudaKernels(request.source, mentions);
        noteMissingHeaders();
    } else {
        collectOpenClKernels();
    }
}

ParsedProgram::~ParsedProgram() = default;

clang::ASTContext& ParsedProgram::context() const {
    return m_unit->getASTContext();
}

void ParsedProgram::collectFiles() {
    const clang::SourceManager& sources = m_unit->getSourceManager();
    for (const clang::FileID file : enteredFiles(sources)) {
        const std::string path = sources.getFilename(sources.getLocForStartOfFile(file)).str();
        const auto known = std::ranges::find(m_paths, path);
        if (known == m_paths.end() && (path.empty() || path.starts_with(builtInFolder) ||
                                       sources.isInSystemHeader(sources.getLocForStartOfFile(file)))) {
            continue;
        }
        m_fileNumbers[file] = static_cast<std::uint32_t>(known - m_paths.begin());
        if (known == m_paths.end()) {
            m_paths.push_back(path);
            m_files.push_back({std::filesystem::path(path).filename(), path, sources.getBufferData(file).str()});
        }
    }
}

void ParsedProgram::collectOpenClKernels() {
    for (const auto& stored : llvm::make_range(m_unit->stored_diag_begin(), m_unit->stored_diag_end())) {
        if (stored.getLevel() < clang::DiagnosticsEngine::Warning) {
            continue;
        }
        m_diagnostics.push_back(diagnosticAt(stored.getLocation(), tidyText(stored.getMessage())));
        m_diagnostics.back().isError = stored.getLevel() >= clang::DiagnosticsEngine::Error;
    }
    for (const clang::Decl* declaration : context().getTranslationUnitDecl()->decls()) {
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
        if (function != nullptr && function->hasAttr<clang::OpenCLKernelAttr>() &&
            function->doesThisDeclarationHaveABody()) {
            m_kernels.push_back({function, function->getNameAsString()});
        }
    }
}

/// Only what is wrong with the kernels to launch counts, or with the first if none is named.
void ParsedProgram::collectCudaKernels(const ProgramSource& source, const std::vector<Mention>& mentions) {
    m_kernels = cuda::kernelsIn(context(), m_dialect.instances);
    const cuda::DeviceErrors errors(context(), mentions, {m_unit->stored_diag_begin(), m_unit->stored_diag_end()});
    std::vector<const clang::FunctionDecl*> wanted;
    for (ParsedKernel& kernel : m_kernels) {
        kernel.hasErrors = std::ranges::any_of(errors.of({kernel.declaration}), &cuda::Complaint::isError);
        if (source.kernels.empty() ? wanted.empty() : std::ranges::count(source.kernels, kernel.name) > 0) {
            wanted.push_back(kernel.declaration);
        }
    }
    for (const cuda::Complaint& complaint : m_kernels.empty() ? errors.all() : errors.of(wanted)) {
        m_diagnostics.push_back(diagnosticAt(complaint.location, tidyText(complaint.message)));
        m_diagnostics.back().isError = complaint.isError;
    }
}

void ParsedProgram::noteMissingHeaders() {
    const bool failed = errorCount() > 0;
    std::set<llvm::StringRef> noted;
    for (const clang::PreprocessedEntity* entity : *m_unit->getPreprocessor().getPreprocessingRecord()) {
        const auto* inclusion = llvm::dyn_cast<clang::InclusionDirective>(entity);
        if (inclusion != nullptr && !inclusion->getFile() && locate(entity->getSourceRange().getBegin()).line != 0 &&
            noted.insert(inclusion->getFileName()).second) {
            Diagnostic missing =
                diagnosticAt(entity->getSourceRange().getBegin(),
                             fmt::format("{} is not in this file's folder or one named with -I, and was left out",
                                         tidyText(inclusion->getFileName())));
            // It may well be the cause.
            missing.isError = failed;
            m_diagnostics.insert(m_diagnostics.begin() + std::min(std::ssize(noted), std::ssize(m_diagnostics)),
                                 missing);
        }
    }
}

std::size_t ParsedProgram::errorCount() const {
    return std::ranges::count_if(m_diagnostics, &Diagnostic::isError);
}

std::string ParsedProgram::nameOf(const clang::FunctionDecl& function) const {
    const auto kernel = std::ranges::find(m_kernels, &function, &ParsedKernel::declaration);
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    return kernel != m_kernels.end()                              ? kernel->name
           : method != nullptr && method->getParent()->isLambda() ? "lambda"
                                                                  : function.getNameAsString();
}

std::vector<const clang::VarDecl*> ParsedProgram::parametersOf(const clang::FunctionDecl& function) const {
    std::vector<const clang::VarDecl*> parameters(function.param_begin(), function.param_end());
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    if (method != nullptr && method->isInstance() && !method->getParent()->isEmpty()) {
        const clang::VarDecl*& self = m_selves[method];
        if (self == nullptr) {
            self = clang::ParmVarDecl::Create(
                context(), const_cast<clang::CXXMethodDecl*>(method), method->getLocation(), method->getLocation(),
                &context().Idents.get("this"), method->getThisType(), nullptr, clang::SC_None, nullptr);
        }
        parameters.insert(parameters.begin(), self);
    }
    return parameters;
}

std::set<std::string> ParsedProgram::definedMacros() const {
    std::set<std::string> names;
    for (const clang::PreprocessedEntity* entity : *m_unit->getPreprocessor().getPreprocessingRecord()) {
        const auto* macro = llvm::dyn_cast<clang::MacroDefinitionRecord>(entity);
        if (macro != nullptr && locate(macro->getLocation()).line != 0) {
            names.insert(macro->getName()->getName().str());
        }
    }
    return names;
}

SourceLocation ParsedProgram::locate(clang::SourceLocation location) const {
    const clang::SourceManager& sources = m_unit->getSourceManager();
    const auto [file, offset] = sources.getDecomposedLoc(sources.getFileLoc(location));
    const auto number = m_fileNumbers.find(file);
    if (number == m_fileNumbers.end()) {
        return {};
    }
    return {number->second, sources.getLineNumber(file, offset), sources.getColumnNumber(file, offset)};
}

Diagnostic ParsedProgram::diagnosticAt(clang::SourceLocation location, std::string message) const {
    SourceLocation place = locate(location);
    // What is left open, such as a brace, is noticed only after the last source, in the file that includes them all.
    const clang::SourceManager& sources = m_unit->getSourceManager();
    if (!isCuda() && location.isValid() && sources.isWrittenInMainFile(location)) {
        for (const auto& [file, number] : m_fileNumbers) {
            if (sources.isWrittenInMainFile(sources.getIncludeLoc(file))) {
                const auto length = static_cast<int>(sources.getBufferData(file).rtrim().size());
                place = locate(sources.getLocForStartOfFile(file).getLocWithOffset(length));
            }
        }
    }
    return {place.line == 0 ? "" : m_files[place.file].name, place.line, place.column, std::move(message)};
}

std::string ParsedProgram::textOf(clang::SourceRange range) const {
    const clang::SourceManager& sources = m_unit->getSourceManager();
    return tidyText(clang::Lexer::getSourceText(sources.getExpansionRange(range), sources, m_unit->getLangOpts()));
}

std::string ParsedProgram::textOf(const clang::Expr& expression) const {
    const auto range = clang::CharSourceRange::getTokenRange(expression.getSourceRange());
    std::string text = clang::Lexer::getSourceText(range, m_unit->getSourceManager(), m_unit->getLangOpts()).str();
    if (text.empty()) {
        llvm::raw_string_ostream stream(text);
        expression.IgnoreParenImpCasts()->printPretty(stream, nullptr, context().getPrintingPolicy());
    }
    return tidyText(text);
}

std::string ParsedProgram::joinedText() const {
    return splicedText(m_unit->getSourceManager().getMainFileID());
}

std::string ParsedProgram::splicedText(clang::FileID file) const {
    const clang::SourceManager& sources = m_unit->getSourceManager();
    const auto number = m_fileNumbers.find(file);
    const auto lineMarker = [&](unsigned line) {
        std::string name = number == m_fileNumbers.end() ? "program" : m_files[number->second].name;
        std::erase_if(name, [](char letter) { return letter == '"' || letter == '\\' || letter == '\n'; });
        return fmt::format("\n#line {} \"{}\"\n", line, name);
    };
    const llvm::StringRef original = sources.getBufferData(file);
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::size_t copied = std::string_view(original).starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    std::string text = lineMarker(1);
    for (const clang::PreprocessedEntity* entity : *m_unit->getPreprocessor().getPreprocessingRecord()) {
        const auto [holder, begin] = sources.getDecomposedLoc(entity->getSourceRange().getBegin());
        const auto* inclusion = llvm::dyn_cast<clang::InclusionDirective>(entity);
        if (inclusion == nullptr || holder != file) {
            continue;
        }
        const unsigned line = sources.getLineNumber(file, begin);
        text += original.slice(copied, begin);
        copied = std::min(original.find('\n', begin), original.size());
        if (!inclusion->getFile()) {
            // Left to the device, the directive could reach files that Clang is kept from.
            text += "#error An included file cannot be read.";
        }
        // A file that its guard kept out was not entered.
        for (const auto& [included, unused] : m_fileNumbers) {
            const auto [includer, offset] = sources.getDecomposedIncludedLoc(included);
            if (includer == file && sources.getLineNumber(file, offset) == line) {
                text += splicedText(included) + "\n" + lineMarker(line);
            }
        }
    }
    return text + original.substr(copied).str();
}

} // namespace lanescope::instrumenter
