void *mi_malloc_small(size_t size);
void mi_free(void *object);
