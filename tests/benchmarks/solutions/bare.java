SOLUTION

class Bare {
    public static void main(String[] arguments) throws Exception {
        String[] cases = new String(System.in.readAllBytes()).split("\n");
        int draws = 0;
        long start = System.nanoTime();
        for (String cells : cases) {
            int[][] moves = new int[cells.length()][];
            for (int i = 0; i < moves.length; i++)
                moves[i] = new int[] {(cells.charAt(i) - '0') / 3, (cells.charAt(i) - '0') % 3};
            if (new Solution().tictactoe(moves).equals("Draw")) draws++;
        }
        System.out.println((System.nanoTime() - start) / 1e9 + " " + draws);
    }
}
