/* This stands in for conio.h and windows.h. */
#pragma once

#define getch() 0
#define _getch() 0
#define clrscr() ((void)0)
#define Sleep(milliseconds) ((void)0)
