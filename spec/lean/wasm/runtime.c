// As much of Lean's runtime as the checker calls, for one thread and one file. This is trusted code.
// Lean's own lean.h defines the objects, and says who owns each argument.
// Whatever cannot be done exactly here is a trap, which gives no verdict.
#include <lean/lean.h>

#define require(condition) ((condition) ? (void)0 : __builtin_trap())
typedef lean_object *object;

void lean_internal_panic_out_of_memory(void) { __builtin_trap(); }
void lean_internal_panic_overflow(void) { __builtin_trap(); }
object lean_array_get_panic(object fallback) { __builtin_trap(); }
void lean_inc_heartbeat(void) {}

// ---- Memory. A block that is freed waits in a list for its kind, which its header keeps in m_cs_sz.
// Up to SMALL bytes the kind is the size. Above, sizes are powers of two, and the kind is SMALL + 8 * the exponent.

enum { SMALL = LEAN_MAX_SMALL_OBJECT_SIZE, PAGE = 1 << 16, LEAST_PAGES = 2 };
static object unused[SMALL / 8 + 32];
static size_t fresh, fresh_bytes;

// An object that is dead needs no count, so that field links it into a list.
static void push(object *list, object dead) { dead->m_rc = (int)*list, *list = dead; }
static object pop(object *list) {
    object first = *list;
    *list = (object)first->m_rc;
    return first;
}

__attribute__((noinline)) static object carve(size_t bytes) {
    if (fresh_bytes < bytes) {
        size_t pages = bytes / PAGE + LEAST_PAGES, before = __builtin_wasm_memory_grow(0, pages);
        require(before != SIZE_MAX);
        fresh = before * PAGE, fresh_bytes = pages * PAGE;
    }
    fresh += bytes, fresh_bytes -= bytes;
    return (object)(fresh - bytes);
}

static object allocate(size_t kind, size_t bytes) {
    object block = unused[kind / 8] ? pop(&unused[kind / 8]) : carve(bytes);
    block->m_cs_sz = kind;
    return block;
}

void *mi_malloc_small(size_t bytes) { return require(bytes <= SMALL), allocate(bytes, bytes); }
void mi_free(void *block) { push(&unused[((object)block)->m_cs_sz / 8], block); }
void lean_free_object(object block) { mi_free(block); }

object lean_alloc_object(size_t bytes) {
    if (bytes <= SMALL) return mi_malloc_small(lean_align(bytes, 8));
    require(bytes <= 1u << 31);
    size_t exponent = 32 - __builtin_clz(bytes - 1);
    return allocate(SMALL + 8 * exponent, 1u << exponent);
}

// A count of 0 marks a constant, which is never freed. A thunk has null in one of its two fields.
static void release(object *dead, object *fields, size_t count) {
    for (size_t place = 0; place < count; place++) {
        object field = fields[place];
        if (!lean_is_scalar(field) && field && field->m_rc != 0 && --field->m_rc == 0) push(dead, field);
    }
}

// Frees an object whose last reference has gone, and all that only it refers to.
void lean_dec_ref_cold(object last) {
    object dead = NULL;
    for (push(&dead, last); dead; mi_free(last)) {
        last = pop(&dead);
        if (lean_is_ctor(last)) release(&dead, lean_ctor_obj_cptr(last), lean_ctor_num_objs(last));
        else if (lean_is_array(last)) release(&dead, lean_array_cptr(last), lean_array_size(last));
        else if (lean_is_closure(last)) release(&dead, lean_closure_arg_cptr(last), lean_closure_num_fixed(last));
        else if (lean_is_thunk(last)) release(&dead, (object *)&lean_to_thunk(last)->m_value, 2);
    }
}

// ---- Constants, which are worked out when they are first used.

#define ONCE(name, type, then)                                                             \
    type lean_##name##_once_cold(type *place, lean_once_cell_t *cell, type (*make)(void)) { \
        *place = make(), cell->state = 1;                                                  \
        then;                                                                              \
        return *place;                                                                     \
    }
ONCE(obj, object, if (!lean_is_scalar(*place))(*place)->m_rc = 0)
ONCE(uint32, uint32_t, )
ONCE(uint64, uint64_t, )

// ---- Closures and thunks.

#define O object
enum { MOST_ARGUMENTS = 8 };

static object call(void *code, unsigned arity, object *a) {
    switch (arity) {
    case 1: return ((O(*)(O))code)(a[0]);
    case 2: return ((O(*)(O, O))code)(a[0], a[1]);
    case 3: return ((O(*)(O, O, O))code)(a[0], a[1], a[2]);
    case 4: return ((O(*)(O, O, O, O))code)(a[0], a[1], a[2], a[3]);
    case 5: return ((O(*)(O, O, O, O, O))code)(a[0], a[1], a[2], a[3], a[4]);
    case 6: return ((O(*)(O, O, O, O, O, O))code)(a[0], a[1], a[2], a[3], a[4], a[5]);
    case 7: return ((O(*)(O, O, O, O, O, O, O))code)(a[0], a[1], a[2], a[3], a[4], a[5], a[6]);
    case 8: return ((O(*)(O, O, O, O, O, O, O, O))code)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
    default: __builtin_trap();
    }
}

// Gives a closure `count` more arguments, which may be fewer than it lacks, or more.
static object apply(object closure, unsigned count, object *given) {
    require(!lean_is_scalar(closure) && lean_closure_arity(closure) <= MOST_ARGUMENTS);
    object all[MOST_ARGUMENTS];
    void *code = lean_closure_fun(closure);
    unsigned arity = lean_closure_arity(closure), known = 0;
    for (; known < lean_closure_num_fixed(closure); known++) lean_inc(all[known] = lean_closure_get(closure, known));
    for (; known < arity && count > 0; count--) all[known++] = *given++;
    lean_dec_ref(closure);
    if (known == arity) return count == 0 ? call(code, arity, all) : apply(call(code, arity, all), count, given);
    closure = lean_alloc_closure(code, arity, known);
    while (known-- > 0) lean_closure_set(closure, known, all[known]);
    return closure;
}

O lean_apply_1(O f, O a) { return apply(f, 1, (O[]){a}); }
O lean_apply_2(O f, O a, O b) { return apply(f, 2, (O[]){a, b}); }
O lean_apply_3(O f, O a, O b, O c) { return apply(f, 3, (O[]){a, b, c}); }
O lean_apply_4(O f, O a, O b, O c, O d) { return apply(f, 4, (O[]){a, b, c, d}); }

object lean_thunk_get_core(object thunk) {
    object closure = lean_to_thunk(thunk)->m_closure;
    lean_to_thunk(thunk)->m_closure = NULL;
    return lean_to_thunk(thunk)->m_value = lean_apply_1(closure, lean_box(0));
}

// ---- Numbers. Those from 2^31 are objects, and one that would reach 2^64 is a trap.

typedef struct {
    lean_object header;
    uint64_t value;
} big;

object lean_big_uint64_to_nat(uint64_t value) {
    if (value <= LEAN_MAX_SMALL_NAT) return lean_box(value);
    object number = lean_alloc_object(sizeof(big));
    lean_set_st_header(number, LeanMPZ, 0);
    ((big *)number)->value = value;
    return number;
}

#define nat lean_big_uint64_to_nat
static uint64_t of(object number) { return lean_is_scalar(number) ? lean_unbox(number) : ((big *)number)->value; }

// Factors with more than 64 binary digits between them are a trap.
static object product(uint64_t a, uint64_t b) {
    return require(__builtin_clzll(a | 1) + __builtin_clzll(b | 1) >= 64), nat(a * b);
}

object lean_big_usize_to_nat(size_t value) { return nat(value); }
size_t lean_usize_of_big_nat(object a) { return of(a); }
uint64_t lean_uint64_of_big_nat(object a) { return of(a); }
bool lean_nat_big_eq(object a, object b) { return of(a) == of(b); }
bool lean_nat_big_le(object a, object b) { return of(a) <= of(b); }
bool lean_nat_big_lt(object a, object b) { return of(a) < of(b); }
object lean_nat_big_add(object a, object b) { return require(of(a) <= UINT64_MAX - of(b)), nat(of(a) + of(b)); }
object lean_nat_big_sub(object a, object b) { return nat(of(a) > of(b) ? of(a) - of(b) : 0); }
object lean_nat_big_mul(object a, object b) { return product(of(a), of(b)); }
object lean_nat_overflow_mul(size_t a, size_t b) { return product(a, b); }
object lean_nat_big_div(object a, object b) { return nat(of(b) ? of(a) / of(b) : 0); }
object lean_nat_big_mod(object a, object b) { return nat(of(b) ? of(a) % of(b) : of(a)); }
object lean_nat_big_land(object a, object b) { return nat(of(a) & of(b)); }
object lean_nat_big_shiftr(object a, object b) { return nat(of(b) < 64 ? of(a) >> of(b) : 0); }
object lean_nat_log2(object a) { return lean_box(63 - __builtin_clzll(of(a) | 1)); }

object lean_nat_shiftl(object a, object b) {
    return require(of(b) < 64 && of(a) <= UINT64_MAX >> of(b)), nat(of(a) << of(b));
}

object lean_nat_pow(object a, object b) { return require(of(a) == 2), lean_nat_shiftl(lean_box(1), b); }

object lean_nat_gcd(object first, object second) {
    uint64_t a = of(first), b = of(second);
    for (uint64_t rest; b != 0; a = b, b = rest) rest = a % b;
    return nat(a);
}

uint64_t lean_float_to_bits(double number) {
    uint64_t bits;
    __builtin_memcpy(&bits, &number, sizeof bits);
    return require(number == number), bits;
}

// ---- Arrays.

object lean_copy_expand_array_nonlinear(object array, bool expand) {
    size_t size = lean_array_size(array);
    object copy = lean_alloc_array(size, expand ? 2 * size + 2 : size);
    for (size_t place = 0; place < size; place++) lean_array_cptr(copy)[place] = lean_array_uget(array, place);
    lean_dec_ref(array);
    return copy;
}

object lean_array_push(object array, object item) {
    if (!lean_is_exclusive(array) || lean_array_size(array) == lean_array_capacity(array))
        array = lean_copy_expand_array_nonlinear(array, true);
    lean_array_cptr(array)[lean_to_array(array)->m_size++] = item;
    return array;
}

object lean_mk_array(object count, object item) {
    require(lean_is_scalar(count));
    object array = lean_alloc_array(lean_unbox(count), lean_unbox(count));
    for (size_t place = 0; place < lean_unbox(count); place++) lean_inc(lean_array_cptr(array)[place] = item);
    lean_dec(item);
    return array;
}

// Lean's library defines these two.
object lean_list_to_array(object type, object list), lean_array_to_list_impl(object type, object array);
object lean_array_mk(object list) { return lean_list_to_array(lean_box(0), list); }
object lean_array_to_list(object array) { return lean_array_to_list_impl(lean_box(0), array); }

// ---- Strings. A size counts the closing zero, and a length counts characters.

object lean_string_append(object start, object end) {
    size_t kept = lean_string_size(start) - 1, size = lean_usize_add_checked(kept, lean_string_size(end));
    object both = lean_alloc_string(size, size, lean_string_len(start) + lean_string_len(end));
    __builtin_memcpy(lean_to_string(both)->m_data, lean_string_cstr(start), kept);
    __builtin_memcpy(lean_to_string(both)->m_data + kept, lean_string_cstr(end), size - kept);
    lean_dec_ref(start);
    return both;
}

object lean_string_to_utf8(object text) {
    size_t size = lean_string_size(text) - 1;
    object bytes = lean_alloc_sarray(1, size, size);
    __builtin_memcpy(lean_sarray_cptr(bytes), lean_string_cstr(text), size);
    return bytes;
}

static object ascii(const char *start, size_t size) {
    object text = lean_alloc_string(size, size, size - 1);
    __builtin_memcpy(lean_to_string(text)->m_data, start, size);
    return text;
}

object lean_string_push(object text, uint32_t letter) {
    require(letter < 128);
    object end = ascii((char[]){letter, 0}, 2), both = lean_string_append(text, end);
    return lean_dec(end), both;
}

// A number in decimal. Lean's own way needs a table that an initialiser fills.
object l_Nat_reprFast(object number) {
    char digits[21] = {0}, *end = digits + 21, *first = end - 1;
    for (uint64_t rest = of(number); rest != 0 || first == end - 1; rest /= 10) *--first = '0' + rest % 10;
    return lean_dec(number), ascii(first, end - first);
}

// ---- The host asks for room, puts a file there, and has it checked. The report ends at a zero byte.

object cardnim_report(object file);
static object file;

__attribute__((export_name("room"))) uint8_t *room(size_t bytes) {
    return lean_sarray_cptr(file = lean_alloc_sarray(1, bytes, bytes));
}

__attribute__((export_name("check"))) const char *check(void) { return lean_string_cstr(cardnim_report(file)); }
