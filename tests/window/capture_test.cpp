#include "core/base/files.h"
#include "tests/window/window_test.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace lanescope {
namespace {

class CaptureFromWindow : public WindowTest {
protected:
    void capture(const QString& program, const QString& arguments) {
        start();
        click("menu");
        chooseFromMenu("Capture");
        // Typed keys carry only ASCII, and a path may have accents.
        qobject_cast<QLineEdit*>(find("captureProgram"))->setText(program);
        qobject_cast<QLineEdit*>(find("captureWorkingFolder"))->setText(QString::fromStdString(folder().path()));
        fill("captureArguments", arguments);
        click("startCapture");
    }

    void awaitCapturedKernel(const std::string& kernel) {
        waitUntil([&] { return cursor().recording() && recording().plan.passes.back().kernel == kernel; });
        settle();
    }
};

TEST_F(CaptureFromWindow, OpensWhatTheProgramLaunched) {
    capture(LANESCOPE_PLAIN_HOST, "gated");
    awaitCapturedKernel("add");
    EXPECT_EQ(result().at(63), 64);
    EXPECT_TRUE(exists(folder().path() / "capture/experiment.toml"));
}

TEST_F(CaptureFromWindow, RunsTheMainOfAnOpenCudaFile) {
    const std::filesystem::path file = folder().path() / "count.cu";
    writeFile(file, R"(
        __global__ void count(int* out) { out[threadIdx.x] = threadIdx.x; }
        int main() {
            int* out;
            cudaMallocManaged(&out, 5 * sizeof(int));
            count<<<1, 5>>>(out);
            cudaDeviceSynchronize();
            printf("last %d", out[4]);
        })");
    start({.target = file});
    click("runProgram");
    EXPECT_FALSE(exists(folder().path() / "capture"));
    click("startCapture");
    waitUntil([&] { return cursor().recording() && recording().result.size() == 5; });
    settle();
    EXPECT_EQ(qobject_cast<QPlainTextEdit*>(find("captureOutput"))->toPlainText(), "last 4");
}

TEST_F(CaptureFromWindow, StopsAProgramThatHangs) {
    capture(LANESCOPE_PLAIN_HOST, "spin");
    waitUntil([&] { return qobject_cast<QPlainTextEdit*>(find("captureOutput"))->toPlainText().contains("launched"); });
    click("closeCapture");
    awaitCapturedKernel("spin");
    EXPECT_EQ(recording().findings.at(0).kind, FindingKind::RunawayLoop);
}

TEST_F(CaptureFromWindow, SaysWhyNothingWasCaptured) {
    capture("/bin/echo", "<b>hello</b>");
    waitUntil([&] { return textOf("captureStatus").contains("did not use OpenCL"); });
    EXPECT_EQ(qobject_cast<QPlainTextEdit*>(find("captureOutput"))->toPlainText(), "<b>hello</b>\n");
}

} // namespace
} // namespace lanescope
