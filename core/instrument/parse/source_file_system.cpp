#include "core/instrument/parse/source_file_system.h"

#include "core/base/files.h"
#include "core/instrument/cuda/headers.h"
#include "core/instrument/cuda/spelling.h"
#include "core/instrument/embedded.h"

#include <fmt/format.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>

namespace lanescope::instrumenter {
namespace {

class ConfinedFileSystem : public llvm::vfs::ProxyFileSystem {
public:
    explicit ConfinedFileSystem(const std::vector<std::filesystem::path>& roots)
        : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {
        for (const auto& root : roots) {
            std::error_code missing;
            if (auto folder = std::filesystem::canonical(root, missing); !missing) {
                m_roots.push_back(std::move(folder));
            }
        }
    }

    llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& name) override {
        std::error_code error;
        const auto path = std::filesystem::canonical(name.str(), error);
        if (error) {
            return error;
        }
        const auto holdsPath = [&](const auto& root) { return std::ranges::mismatch(root, path).in1 == root.end(); };
        if (!std::ranges::any_of(m_roots, holdsPath) || !std::filesystem::is_regular_file(path, error)) {
            return std::make_error_code(std::errc::permission_denied);
        }
        if (std::filesystem::file_size(path, error) > maxSourceBytes) {
            throw InputError(
                fmt::format("{} is larger than the limit of {}.", path.string(), formatBytes(maxSourceBytes)));
        }
        return ProxyFileSystem::openFileForRead(name);
    }

private:
    std::vector<std::filesystem::path> m_roots;
};

std::filesystem::path folderOf(const SourceFile& file) {
    return file.path.empty() ? builtInFolder : std::filesystem::absolute(file.path).lexically_normal().parent_path();
}

} // namespace

std::vector<std::string> virtualPaths(const ProgramSource& source) {
    std::vector<std::string> paths;
    paths.reserve(source.files.size());
    for (const SourceFile& file : source.files) {
        paths.push_back(folderOf(file) / fmt::format(".lanescope-source-{}.cl", paths.size()));
    }
    return paths;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> sourceFileSystem(const ProgramSource& source, const Dialect& dialect) {
    const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    const auto add = [&](std::string_view path, std::string_view text) {
        memory->addFile(std::string(path), 0, llvm::MemoryBuffer::getMemBufferCopy(llvm::StringRef(text)));
    };
    std::vector<std::filesystem::path> roots = includeFolders(source);
    const std::vector<std::string> paths = virtualPaths(source);
    std::string mainFile;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const std::string& text = source.files[index].text;
        add(paths[index], dialect.language == Language::Cuda ? cuda::withLaunchesClosedUp(text) : text);
        const bool quotable = paths[index].find('"') == std::string::npos;
        const std::string inclusion =
            quotable ? fmt::format("#include \"{}\"\n", paths[index]) : fmt::format("#include <{}>\n", paths[index]);
        mainFile += dialect.language == Language::Cuda ? cuda::framed(inclusion, source.files[index]) : inclusion;
        roots.push_back(folderOf(source.files[index]));
    }
    if (dialect.language == Language::Cuda) {
        mainFile += cuda::instantiations(dialect.instances);
        for (const auto& [name, text] : cuda::headers()) {
            add(fmt::format("{}/{}", builtInFolder, name), text);
        }
        roots.insert(roots.end(), cuda::systemFolders().begin(), cuda::systemFolders().end());
    }
    add(mainFilePath, mainFile);
    add(fmt::format("{}/opencl-c-base.h", builtInFolder), openClBaseHeader);

    auto layers =
        llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::makeIntrusiveRefCnt<ConfinedFileSystem>(roots));
    layers->pushOverlay(memory);
    return layers;
}

} // namespace lanescope::instrumenter
