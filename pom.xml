<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.gamelan</groupId>
  <artifactId>gamelan-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Gamelan parent</name>
  <description>MPI 5.0 in pure Java</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <developers>
    <developer>
      <name>The Gamelan authors</name>
    </developer>
  </developers>

  <modules>
    <module>library</module>
    <module>dialect-openmpi</module>
    <module>dialect-mpj</module>
    <module>launcher</module>
    <module>junit</module>
    <module>starter</module>
    <module>distribution</module>
    <module>examples</module>
    <module>benchmarks</module>
    <module>system-tests</module>
    <module>cluster-tests</module>
    <module>stress-tests</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Equal sources give equal jars, so the start-up caches are remade only after a change. -->
    <project.build.outputTimestamp>2025-09-16T00:00:00Z</project.build.outputTimestamp>
    <!-- What a module adds to the command line of its test JVM. -->
    <test.jvm.options></test.jvm.options>
    <test.jvm.line>--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:-UsePerfData -Dslf4j.internal.verbosity=ERROR ${test.jvm.options}</test.jvm.line>
    <jacoco.version>0.8.14</jacoco.version>
    <coverage.agent></coverage.agent>
    <!-- Off: @hidden may stand on a method; waits yield on purpose; a reachability fence matters
         only where no exception has ended the use of the memory. -->
    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode -Xep:InvalidBlockTag:OFF -Xep:ThreadPriorityCheck:OFF -Xep:ReachabilityFenceUsage:OFF</errorprone>
    <nullaway>-Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</nullaway>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <!-- For tests only; main code with a module-info always compiles as a module. -->
            <useModulePath>false</useModulePath>
            <compilerArgs>
              <!-- Otherwise each string concatenation costs start-up time on its first use. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
          <configuration>
            <archive>
              <manifest>
                <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
              </manifest>
            </archive>
          </configuration>
          <executions>
            <!-- Early, so that the system tests find the jars in "mvn test" too. -->
            <execution>
              <id>default-jar</id>
              <phase>process-classes</phase>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <argLine>${test.jvm.line} @{coverage.agent}</argLine>
            <trimStackTrace>true</trimStackTrace>
            <properties>
              <configurationParameters>
                junit.jupiter.execution.timeout.default = 60 s
                junit.jupiter.execution.timeout.thread.mode.default = SEPARATE_THREAD
                jqwik.database = ${project.build.directory}/jqwik-failures
                jqwik.reporting.onlyfailures = true
                jqwik.tries.default = 200
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <!-- Records which public methods a module's tests run, for CNamesTest. -->
          <groupId>org.jacoco</groupId>
          <artifactId>jacoco-maven-plugin</artifactId>
          <version>${jacoco.version}</version>
          <executions>
            <execution>
              <goals>
                <goal>prepare-agent</goal>
              </goals>
              <configuration>
                <propertyName>coverage.agent</propertyName>
                <append>false</append>
                <includes>
                  <include>org.gamelan.*</include>
                  <include>mpi.*</include>
                </includes>
                <!-- The tests, and the hot loops, which hold no public method. -->
                <excludes>
                  <exclude>*Test*</exclude>
                  <exclude>org.gamelan.*.*.*</exclude>
                  <exclude>org.gamelan.codec.*</exclude>
                  <exclude>org.gamelan.collective.*</exclude>
                  <exclude>org.gamelan.cursor.*</exclude>
                  <exclude>org.gamelan.endpoint.*</exclude>
                  <exclude>org.gamelan.messaging.*</exclude>
                  <exclude>org.gamelan.os.*</exclude>
                  <exclude>org.gamelan.transport.*</exclude>
                </excludes>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- What bin/package adds: sources and Javadoc beside each jar, and the archive. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>none</doclint>
              <quiet>true</quiet>
              <detectOfflineLinks>false</detectOfflineLinks>
              <use>false</use>
              <additionalJOptions>
                <option>-J-XX:TieredStopAtLevel=1</option>
                <option>-J-XX:+UseSerialGC</option>
              </additionalJOptions>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Format, lint and nullness. Any warning fails the build. -->
    <profile>
      <id>checks</id>
      <build>
        <!-- A folder of its own, so that classes compiled without the checks never pass for checked. -->
        <directory>${project.basedir}/target/checks</directory>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.5.1</version>
            <configuration>
              <java>
                <includes>
                  <include>*.java</include>
                  <include>src/**/*.java</include>
                </includes>
                <googleJavaFormat>
                  <version>1.35.0</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all</arg>
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.48.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.13.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} ${nullaway}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
