// Pointers that lie in device memory. Its launches are spelt as Visual Studio spells them.
struct Node {
    int value;
    Node* next;
};

struct Text {
    char* letters;
};

__global__ void number(int** rows) {
    rows[blockIdx.x][threadIdx.x] = 10 * blockIdx.x + threadIdx.x;
}

__global__ void reverse(Node** head) {
    Node* done = nullptr;
    for (Node* node = *head; node != nullptr;) {
        const Node copy = *node;
        node->next = done;
        done = node;
        node = copy.next;
    }
    *head = done;
}

__global__ void show(const Text* text) {
    printf("%s: %s", "name", text->letters);
    printf(threadIdx.x == 0 ? "|" : "?");
    printf("%s %d%%\n", text->letters, sizeof *text);
}

__global__ void blank(Text* text) {
    text->letters[0] = 0;
}

int main() {
    int *rows[3], **table, cells[3];
    for (int*& row : rows) cudaMalloc(&row, sizeof cells);
    cudaMalloc(&table, sizeof rows);
    cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
    number << <3, 3 >> > (table);
    cudaMemcpy(rows, table, sizeof rows, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 3; ++i) cudaMemcpy(cells + i, rows[i] + i, sizeof(int), cudaMemcpyDeviceToHost);
    printf("rows %d %d %d\n", cells[0], cells[1], cells[2]);

    Node** head;
    cudaMallocManaged(&head, sizeof *head);
    *head = nullptr;
    for (int value = 3; value > 0; --value) {
        Node* node;
        cudaMallocManaged(&node, sizeof *node);
        *node = {value, *head};
        *head = node;
    }
    reverse << <1, 1 >> > (head);
    cudaDeviceSynchronize();
    printf("list");
    for (const Node* node = *head; node != nullptr; node = node->next) printf(" %d", node->value);
    printf("\n");

    Text* text;
    cudaMallocManaged(&text, sizeof *text);
    cudaMallocManaged(&text->letters, 4);
    strcpy(text->letters, "abc");
    show<<<1, 1>>>(text);
    cudaDeviceSynchronize();

    char own[4];
    text->letters = own;
    blank<<<1, 1>>>(text);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
