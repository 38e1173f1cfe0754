#include "core/analysis/inquiry/inquiry.h"
#include "tests/window/window_test.h"
#include "ui/panels/inquiry/inquirer.h"

#include <QDropEvent>
#include <QMimeData>
#include <QWindow>

namespace lanescope {
namespace {

class WrongResult : public WindowTest {
protected:
    /// Only work-item 6000 is at fault, on line 4.
    void startFaulty() {
        const auto file =
            folder().write("twice.cl", R"(kernel void twice(global const int* in, global int* out, int n) {
            const int i = get_global_id(0);
            int value = i < n ? 2 * in[i] : 0;
            if (i == 6000) value += 1;
            if (i < n) out[i] = value;
        }
        kernel void plain(global const int* in, global int* out, int n) {
            if (get_global_id(0) < n) out[get_global_id(0)] = in[get_global_id(0)] * 2;
        })");
        start({.target = file, .settings = {.input = GeneratedInput{.size = 8192}}});
    }

    [[nodiscard]] std::uint32_t currentLine() const {
        return cursor().step() != nullptr ? recording().program->statements[cursor().step()->statement].location.line
                                          : 0;
    }
};

TEST_F(WrongResult, TwoClicksLeadFromAnotherKernelToTheLine) {
    startFaulty();
    EXPECT_EQ(textOf("verdict"), "Verify against plain");
    click("verdict");
    settle();
    ASSERT_EQ(all("clue").size(), 3);
    click(all("clue").at(1));
    waitUntil([&] { return currentLine() == 4; });
    EXPECT_TRUE(textOf("writer").contains("on line 4"));
}

TEST_F(WrongResult, ADroppedFileIsExpectedAndAWrongCellLeadsToItsWrite) {
    startFaulty();
    std::string text;
    const std::vector<double> values = result();
    for (std::size_t index = 0; index < values.size(); ++index) {
        text += std::to_string(static_cast<int>(values[index]) + (index == 7000 ? 1 : 0)) + "\n";
    }
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(folder().write("expected.csv", text)))});
    QDragEnterEvent entered({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window().windowHandle(), &entered);
    const QWidget* target = find("dropTarget");
    QDropEvent dropped(target->mapTo(&window(), target->rect().center()), Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window().windowHandle(), &dropped);
    settle();
    EXPECT_EQ(recording().verdict.value().firstWrong, 7000U);

    window().findChild<Inquirer*>()->ask(BufferCell{recording().plan.result.value().buffer, 7000, PassIndex(1)});
    waitUntil([&] { return currentLine() == 5; });
    EXPECT_TRUE(textOf("writer").startsWith("Written by work-item"));
}

} // namespace
} // namespace lanescope
