#include "core/program/language.h"
#include "core/program/unsupported.h"
#include "core/program/words.h"
#include "core/recording/narration.h"
#include "tests/support/running.h"
#include "tests/support/scratch_folder.h"

#include <gmock/gmock.h>

namespace lanescope {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<KernelSignature> cudaKernelsOf(const std::string& text, std::vector<std::string> launched = {}) {
    return sharedEngine().inspect({.files = {{.name = "k.cu", .text = text}}, .kernels = std::move(launched)},
                                  testDevice());
}

std::string cudaRefusalOf(const std::string& text) {
    try {
        cudaKernelsOf(text, {"k"});
    } catch (const BuildError& error) {
        return error.what();
    }
    return "accepted";
}

template <class Named>
std::vector<std::string> namesAmong(const std::vector<Named>& list) {
    std::vector<std::string> names;
    std::ranges::transform(list, std::back_inserter(names), &Named::name);
    return names;
}

TEST(CudaSource, IsKnownByItsKeywordOrElseItsName) {
    EXPECT_EQ(languageOf(SourceFile{.name = "a.cl", .text = "__global__ void k() {}"}), Language::Cuda);
    EXPECT_EQ(languageOf(SourceFile{.name = "a.cu", .text = "kernel  void\nk() {}"}), Language::OpenClC);
    EXPECT_EQ(languageOf(SourceFile{.name = "a.cl", .text = "// was __global__\nint f();"}), Language::OpenClC);
    EXPECT_EQ(languageOf(SourceFile{.name = "a.CU", .text = "int f();"}), Language::Cuda);
}

TEST(CudaSource, OpensWhateverIsWrongWithTheHostOrAnotherKernel) {
    const std::string text = R"(#include "course.h"
        #include <vector>
        Timer timer;
        template <class T, int size> __global__ void sum(T* x) { x[size] = 0; }
        __global__ void broken(real* x) { x[0] = 1; }
        template <int blockSize> __global__ void unused(int* x) { x[blockSize] = 0; }
        int main() { std::vector<double> v; CHECK(start(timer)); sum<double, 3><<<1, 2>>>(v.data()); })";
    const auto kernels = cudaKernelsOf(text);
    ASSERT_THAT(namesAmong(kernels), ElementsAre("sum<double, 3>", "broken", "unused<64>"));
    EXPECT_EQ(kernels[0].symbol, "_Z3sumIdLi3EEvPT_");
    EXPECT_EQ(cudaKernelsOf(text, {"sum<char,1>"})[1].parameters.at(0).type.scalar, ScalarType::Char);
    EXPECT_THROW(cudaKernelsOf(text, {"broken"}), BuildError);
}

TEST(CudaSource, NeverRunsWithoutWhatClangHasDropped) {
    EXPECT_THAT(cudaRefusalOf("#include \"course.h\"\nconst int limit = LIMIT;\n"
                              "__device__ void clip(int* x) { *x = limit; }\n__global__ void k(int* x) { clip(x); }"),
                AllOf(HasSubstr("k.cu:2:"), HasSubstr("LIMIT"), HasSubstr("course.h")));
    EXPECT_THAT(cudaRefusalOf("__global__ void k(int* x) {\nif (*x) { *x = 1;\n}"), HasSubstr("expected '}'"));
}

TEST(CudaSource, NamesWhatIsLeftOutWithItsLine) {
    const std::string start = "__device__ int f(int n) { return n ? f(n - 1) : 0; }\n__global__ void k(int* x) {\n";
    EXPECT_THAT(cudaRefusalOf(start + "*x = tex1Dfetch<int>(0, 1); }"), AllOf(HasSubstr(":3:"), HasSubstr("textures")));
    EXPECT_THAT(cudaRefusalOf(start + "float y; asm(\"mov.f32 %0, 0;\" : \"=f\"(y)); }"),
                AllOf(HasSubstr(":3:"), HasSubstr("assembly")));
    EXPECT_THAT(cudaRefusalOf(start + "*x = f(3); }"), AllOf(HasSubstr(":1:"), HasSubstr("recursion")));
}

TEST(CudaSource, TellsWhatIsLeftOutFromWhatIsWrong) {
    const auto isLeftOut = [](const std::string& body) {
        try {
            cudaKernelsOf("#include <curand_kernel.h>\n__global__ void k(int* x) {" + body + "}", {"k"});
        } catch (const BuildError& error) {
            return usesUnsupported(error.diagnostics());
        }
        return false;
    };
    EXPECT_TRUE(isLeftOut("curandState state; *x = curand(&state);"));
    EXPECT_TRUE(isLeftOut("*x = tex1Dfetch<int>(0, 1);"));
    EXPECT_FALSE(isLeftOut("*x = y;"));
}

TEST(CudaSource, SaysWhyAHostFunctionCannotBeCalled) {
    EXPECT_THAT(cudaRefusalOf("int one() { return 1; }\n__global__ void k(int* x) { *x = one() + rand(); }"),
                AllOf(HasSubstr("'one': it lacks __device__"), HasSubstr("'rand': it exists only on the host")));
}

TEST(CudaSource, GivesAPitchInBytes) {
    const ScratchFolder folder;
    EXPECT_EQ(findingsOf(*runTarget(folder.write("k.cu", R"(
        __global__ void k(float* cells, size_t pitch, int width, int height) {
            const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
            if (x < width && y < height) ((float*)((char*)cells + y * pitch))[x] *= 2;
        })"))),
              "");
}

TEST(CudaSource, TakesStructsApartAndVariablesAsArguments) {
    const ScratchFolder folder;
    const auto recording = runTarget(folder.write("k.cu", R"(
        struct Row { int width; const float* cells; };
        __constant__ float scale[2] = {2, 3};
        __device__ int count;
        __global__ void k(Row row, float* out) {
            extern __shared__ float kept[];
            const int i = blockIdx.x * blockDim.x + threadIdx.x;
            kept[threadIdx.x] = i < row.width ? row.cells[i] : 0;
            __syncthreads();
            if (i >= row.width) return;
            out[i] = kept[threadIdx.x] * scale[1];
            atomicAdd(&count, 1);
        })"));
    EXPECT_THAT(namesAmong(recording->program->kernels.at(0).parameters),
                ElementsAre("row_width", "row_cells", "out", "kept", "scale", "count"));
    EXPECT_EQ(findingsOf(*recording), "");
    const Array& cells = finalBuffer(*recording, "row_cells");
    EXPECT_EQ(finalBuffer(*recording, "count")[0].bits, cells.size());
    EXPECT_EQ(recording->result[5].toDouble(), 3 * cells[5].toDouble());
    EXPECT_THAT(narrate(*recording, {}).caption, AllOf(HasSubstr("blocks of"), HasSubstr("threads")));
    EXPECT_TRUE(sharedEngine().time(*recording).value().translated);
}

TEST(CudaSource, IsHeldToAReferenceInOpenClC) {
    const ScratchFolder folder;
    std::ignore = folder.write(
        "k.cu", "__global__ void k(const T* input, T* out) { out[threadIdx.x] = combine(input[threadIdx.x], 5); }");
    std::ignore = folder.write("plain.cl", "kernel void plain(global const T* input, global T* out) { "
                                           "out[get_global_id(0)] = max(input[get_global_id(0)], 5); }");
    const auto recording = runTarget(folder.write("k.toml", R"(format = 1
        source = ["k.cu", "plain.cl"]
        parameters = { type = "int", op = "max" }
        input = { values = [1, 9, 4, 7] }
        buffers.out = 4
        pass = [{ kernel = "k", groups = 1, group_size = 4 }]
        reference = { kernel = "plain", items = 4, group_size = 4 })"));
    EXPECT_EQ(numbersOf(recording->result), (Numbers{5, 9, 5, 7}));
    EXPECT_TRUE(recording->verdict.value().verified);
}

TEST(CudaSource, StartsFromASetupPassInOpenClC) {
    const ScratchFolder folder;
    std::ignore = folder.write("k.cu", "__global__ void k(int* out) { out[threadIdx.x] *= 2; }");
    std::ignore = folder.write("ramp.cl", "kernel void ramp(global int* out) { out[1] = 1; out[2] = 2; }");
    const auto recording = runTarget(folder.write("k.toml", R"(format = 1
        source = ["ramp.cl", "k.cu"]
        buffers.out = { size = 3, fill = 0 }
        result = "out"
        pass = [{ kernel = "ramp", setup = true, groups = 1, group_size = 1 },
                { kernel = "k", groups = 1, group_size = 3 }])"));
    EXPECT_EQ(numbersOf(recording->result), (Numbers{0, 2, 4}));
}

TEST(CudaWords, ReplaceOpenClsButNoNameOfTheProgram) {
    const std::string text = "Work-items 0–3 of group 2 set group to sub_groups[1] in local memory";
    EXPECT_EQ(inWordsOf(Language::Cuda, text), "Threads 0–3 of block 2 set group to sub_groups[1] in shared memory");
    EXPECT_EQ(inWordsOf(Language::OpenClC, text), text);
}

} // namespace
} // namespace lanescope
