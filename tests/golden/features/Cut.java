/** Has members that are too long or too deep to be read whole. */
class Cut {
    int manyStatements(int seed) {
        if (seed > 0) seed = mixBits(seed, roundKey0) + offsetTable[0];
        if (seed > 1) seed = mixBits(seed, roundKey1) + offsetTable[1];
        if (seed > 2) seed = mixBits(seed, roundKey2) + offsetTable[2];
        if (seed > 3) seed = mixBits(seed, roundKey3) + offsetTable[3];
        if (seed > 4) seed = mixBits(seed, roundKey4) + offsetTable[4];
        if (seed > 5) seed = mixBits(seed, roundKey5) + offsetTable[5];
        if (seed > 6) seed = mixBits(seed, roundKey6) + offsetTable[6];
        if (seed > 7) seed = mixBits(seed, roundKey7) + offsetTable[7];
        if (seed > 8) seed = mixBits(seed, roundKey8) + offsetTable[8];
        if (seed > 9) seed = mixBits(seed, roundKey9) + offsetTable[9];
        if (seed > 10) seed = mixBits(seed, roundKey10) + offsetTable[10];
        if (seed > 11) seed = mixBits(seed, roundKey11) + offsetTable[11];
        if (seed > 12) seed = mixBits(seed, roundKey12) + offsetTable[12];
        if (seed > 13) seed = mixBits(seed, roundKey13) + offsetTable[13];
        return seed;
    }

    void longHeader(
            long upperBound0, long upperBound1, long upperBound2, long upperBound3,
            long upperBound4, long upperBound5, long upperBound6, long upperBound7,
            long upperBound8, long upperBound9, long upperBound10, long upperBound11,
            long upperBound12, long upperBound13, long upperBound14, long upperBound15,
            long upperBound16, long upperBound17, long upperBound18, long upperBound19,
            long upperBound20, long upperBound21, long upperBound22, long upperBound23,
            long upperBound24, long upperBound25, long upperBound26, long upperBound27,
            long upperBound28, long upperBound29, long upperBound30, long upperBound31,
            long upperBound32, long upperBound33, long upperBound34, long upperBound35,
            long upperBound36, long upperBound37, long upperBound38, long upperBound39,
            long upperBound40, long upperBound41, long upperBound42, long upperBound43,
            long upperBound44, long upperBound45, long upperBound46, long upperBound47,
            long upperBound48, long upperBound49, long upperBound50, long upperBound51,
            long upperBound52, long upperBound53, long upperBound54, long upperBound55,
            long upperBound56, long upperBound57, long upperBound58, long upperBound59,
            long upperBound60, long upperBound61, long upperBound62, long upperBound63) {
        total = upperBound0;
    }

    String longFirstStatement() {
        return ""
                + nextPart(0) + nextPart(1) + nextPart(2) + nextPart(3) + nextPart(4)
                + nextPart(5) + nextPart(6) + nextPart(7) + nextPart(8) + nextPart(9)
                + nextPart(10) + nextPart(11) + nextPart(12) + nextPart(13) + nextPart(14)
                + nextPart(15) + nextPart(16) + nextPart(17) + nextPart(18) + nextPart(19)
                + nextPart(20) + nextPart(21) + nextPart(22) + nextPart(23) + nextPart(24)
                + nextPart(25) + nextPart(26) + nextPart(27) + nextPart(28) + nextPart(29)
                + nextPart(30) + nextPart(31) + nextPart(32) + nextPart(33) + nextPart(34)
                + nextPart(35) + nextPart(36) + nextPart(37) + nextPart(38) + nextPart(39)
                + nextPart(40) + nextPart(41) + nextPart(42) + nextPart(43) + nextPart(44)
                + nextPart(45) + nextPart(46) + nextPart(47) + nextPart(48) + nextPart(49)
                + nextPart(50) + nextPart(51) + nextPart(52) + nextPart(53) + nextPart(54)
                + nextPart(55) + nextPart(56) + nextPart(57) + nextPart(58) + nextPart(59)
                + nextPart(60) + nextPart(61) + nextPart(62) + nextPart(63) + nextPart(64)
                + nextPart(65) + nextPart(66) + nextPart(67) + nextPart(68) + nextPart(69);
    }

    void cutInsideTry(int left) {
        try {
            while (left > 0) {
                left = takeFromQueue(left, batchSize0, retryCount);
                left = takeFromQueue(left, batchSize1, retryCount);
                left = takeFromQueue(left, batchSize2, retryCount);
                left = takeFromQueue(left, batchSize3, retryCount);
                left = takeFromQueue(left, batchSize4, retryCount);
                left = takeFromQueue(left, batchSize5, retryCount);
                left = takeFromQueue(left, batchSize6, retryCount);
                left = takeFromQueue(left, batchSize7, retryCount);
                left = takeFromQueue(left, batchSize8, retryCount);
                left = takeFromQueue(left, batchSize9, retryCount);
                left = takeFromQueue(left, batchSize10, retryCount);
                left = takeFromQueue(left, batchSize11, retryCount);
                left = takeFromQueue(left, batchSize12, retryCount);
                left = takeFromQueue(left, batchSize13, retryCount);
                left = takeFromQueue(left, batchSize14, retryCount);
                left = takeFromQueue(left, batchSize15, retryCount);
                left = takeFromQueue(left, batchSize16, retryCount);
                left = takeFromQueue(left, batchSize17, retryCount);
                left = takeFromQueue(left, batchSize18, retryCount);
                left = takeFromQueue(left, batchSize19, retryCount);
            }
        } finally {
            total = left;
        }
    }

    int deep(int value) {
        value++;
        return
            (((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((
            (((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((
            value
            )))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
            )))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
            ;
    }
}
