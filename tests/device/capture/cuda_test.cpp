#include "core/base/files.h"
#include "tests/device/capture/capturing.h"

namespace lanescope {
namespace {

using testing::HasSubstr;

std::string cudaFile(const std::string& name) {
    return LANESCOPE_CUDA_HOSTS "/" + name;
}

class CudaCapture : public Capture {
protected:
    ProcessRun captureText(const std::string& text) {
        writeFile(path() / "main.cu", text);
        return run(capturing({"main.cu"}, {"--no-replay"}));
    }
};

TEST_F(CudaCapture, PrintsWhatAGpuWouldAndReplays) {
    const ProcessRun captured = run(capturing({cudaFile("sum.cu"), "16"}, {"--no-replay"}));
    EXPECT_EQ(captured.out,
              "first block 144\ntotal 544\nfirst block 144\ntotal 1544\nlaunches 42, timed 1, no error\n");
    EXPECT_EQ(captured.status, 3);
    const auto recording = replay();
    EXPECT_EQ(recording->passes.size(), 3U);
    EXPECT_THAT(recording->findings, testing::IsEmpty());
    for (const Note& note : recording->notes) {
        EXPECT_THAT(note.text, testing::Not(HasSubstr("POINTER_OFFSETS")));
    }
    expectBuffersAsPrinted(*recording, "result 1544\nlaunches 42");
}

TEST_F(CudaCapture, BuildsSeveralSourcesWithOptions) {
    const ProcessRun captured = run(capturing({cudaFile("steps.cu"), cudaFile("add.cu"), "-I", cudaFile("include"),
                                               "-DLENGTH=4", "-DGREETING=\"a b\"", "--", "-Dx"},
                                              {"--no-replay"}));
    EXPECT_EQ(captured.out, "a b -Dx 10\n");
    expectBuffersAsPrinted(*replay(), "result 10 10 10 10");
}

TEST_F(CudaCapture, NamesTheHostsMistakes) {
    const ProcessRun captured = run(capturing({cudaFile("mistakes.cu")}, {"--no-replay"}));
    EXPECT_EQ(captured.out, "cudaErrorInvalidValue\ncudaErrorInvalidValue\ncudaErrorInvalidValue\n"
                            "cudaErrorInvalidConfiguration\ncudaErrorInvalidValue\ncudaSuccess\n"
                            "cudaErrorIllegalAddress\ncudaErrorIllegalAddress\n");
    for (const char* words : {"mistakes.cu:9: The copy has the wrong direction", ":10: The copy reads past the end",
                              ":11: cudaFree is given a pointer that", "a block of 2048 threads is too large",
                              "of shared memory is too much", ":16: `twice` failed: its `data` is a host pointer",
                              "Host code used memory from cudaMalloc"}) {
        EXPECT_THAT(captured.err, HasSubstr(words));
    }
}

TEST_F(CudaCapture, GivesALastWarpTheSumThatAGpuGives) {
    const ProcessRun captured = captureText(R"(
        __managed__ int total;
        __global__ void sum() {
            __shared__ volatile int cells[64];
            cells[threadIdx.x] = 1;
            __syncthreads();
            for (int s = 32; s > 0 && threadIdx.x < 32; s /= 2) cells[threadIdx.x] += cells[threadIdx.x + s];
            if (threadIdx.x == 0) total = cells[0];
        }
        int main() { sum<<<1, 64>>>(); cudaDeviceSynchronize(); printf("%d", total); })");
    EXPECT_EQ(captured.out, "64");
}

TEST_F(CudaCapture, FollowsPointersThatLieInDeviceMemory) {
    const ProcessRun captured = run(capturing({cudaFile("linked.cu")}, {"--no-replay"}));
    EXPECT_EQ(captured.out, "rows 0 11 22\nlist 3 2 1\nname: abc|abc 8%\ncudaErrorIllegalAddress\n");
    EXPECT_THAT(captured.err, HasSubstr("its `text_letters` is a host pointer"));
    const auto recording = replay();
    EXPECT_EQ(finalBuffer(*recording, "rows_data")[10].toDouble(), 22);
    ASSERT_THAT(recording->findings, testing::SizeIs(1));
    EXPECT_THAT(recording->findings[0].message, HasSubstr("text->letters"));
}

TEST_F(CudaCapture, FindsHeadersAsACompilerDoes) {
    create_directory(path() / "task");
    writeFile(path() / "common.h", "#define ANSWER 42\n");
    writeFile(path() / "task/vector", "What nvcc made of vector.cu.");
    writeFile(path() / "task/vector.cu", R"(
        #include "../common.h"
        #include <vector>
        __global__ void set(int& answer) { answer = ANSWER; }
        int main() { int* answer; cudaMallocManaged(&answer, 4); set<<<1, 1>>>(*answer); return *answer; })");
    EXPECT_EQ(run(capturing({"task/vector.cu"}, {"--no-replay"})).status, 42);
    EXPECT_FALSE(exists(path() / "out/vector"));
    expectBuffersAsPrinted(*replay(), "result 42");
}

TEST_F(CudaCapture, NamesWhatItLacks) {
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
             {"\n#include <thrust/device_vector.h>\n", "main.cu:2:10: The program uses Thrust"},
             {"int main() { cudaGraph_t graph; }", "runtime has no cudaGraph_t"},
             {"void other(int); int main() { other(1); }", "No source defines `other(int)`"},
             {"__global__ void k(long* t) { *t = clock(); }\nint main() { k<<<1, 1>>>(0); }", "reading the clock"}}) {
        const ProcessRun captured = captureText(text);
        EXPECT_EQ(captured.status, 2) << text;
        EXPECT_THAT(captured.err, HasSubstr(words));
    }
}

} // namespace
} // namespace lanescope
