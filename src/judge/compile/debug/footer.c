/* Appended to a C or C++ debug build. AddressSanitizer calls this hook before it prints a report. */
#undef cout
#undef flush
#undef fflush
#ifdef __GLIBC__
void *judge_set_signal_handler(signed signal_number, void *handler) __asm__("__sysv_signal");
#endif
#ifdef __cplusplus
extern "C"
#endif
void __asan_on_error(void) {
    /* Ignore SIGABRT (6, with SIG_IGN = 1): a request for a stack dump would abort this report. */
#ifdef __GLIBC__
    judge_set_signal_handler(6, (void *)1);
#endif
    /* Flush the output, which shows how far the program got. */
#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
    std::cout.flush();
#endif
#if defined stdout && defined BUFSIZ
    fflush(stdout);
#endif
}
