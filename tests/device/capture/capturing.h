#pragma once

#include "tests/support/process.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

#include <iterator>
#include <sstream>

namespace lanescope {

inline Words host(const std::string& name, Words arguments = {}) {
    arguments.insert(arguments.begin(), LANESCOPE_HOSTS "/host_" + name);
    return arguments;
}

inline std::string poclCache() {
    const char* chosen = std::getenv("POCL_CACHE_DIR");
    return chosen != nullptr ? chosen : LANESCOPE_HOSTS "/pocl-cache";
}

class Capture : public testing::Test, protected ScratchFolder {
protected:
    ProcessRun run(const Words& command, bool isTerminated = false) {
        return runProcess({command, path(), m_environment, isTerminated});
    }

    static Words capturing(const Words& command, Words options = {}) {
        options.insert(options.begin(), {LANESCOPE_PROGRAM, "capture", "-o", "out"});
        options.emplace_back("--");
        options.insert(options.end(), command.begin(), command.end());
        return options;
    }

    RunRequest request() { return requestFor(path() / "out/experiment.toml"); }
    std::shared_ptr<const Recording> replay() { return sharedEngine().run(request()); }

    static void expectBuffersAsPrinted(const Recording& recording, const std::string& printed) {
        ASSERT_FALSE(printed.empty());
        std::istringstream lines(printed);
        for (std::string line, name; std::getline(lines, line);) {
            std::istringstream words(line);
            words >> name;
            const Array& array = name == "result" ? recording.result : finalBuffer(recording, name);
            std::vector<double> replayed(array.size());
            for (std::size_t index = 0; index < array.size(); ++index) {
                replayed[index] = array[index].toDouble();
            }
            EXPECT_EQ(replayed, std::vector<double>(std::istream_iterator<double>(words), {})) << name;
        }
    }

    /// Runs the host alone first, which also fills its caches.
    std::shared_ptr<const Recording> expectFaithful(const Words& command, const Words& options = {}) {
        const ProcessRun alone = run(command);
        EXPECT_EQ(alone.status, 0) << alone.err;
        const ProcessRun captured = run(capturing(command, options));
        EXPECT_EQ(captured.status, 0);
        EXPECT_EQ(captured.out, alone.out);
        EXPECT_THAT(captured.err, testing::HasSubstr("Captured"));
        m_said = captured.err;
        auto recording = replay();
        expectBuffersAsPrinted(*recording, alone.out);
        return recording;
    }

    std::string m_said;
    /// The libraries' caches start empty, and the user's stay as they are.
    Environment m_environment{{"HOME", path()},
                              {"XDG_CACHE_HOME", std::nullopt},
                              {"POCL_CACHE_DIR", poclCache()},
                              {"OCL_ICD_FILENAMES", std::nullopt},
                              {"OCL_ICD_VENDORS", "pocl.icd"}};
};

} // namespace lanescope
